#include "engine/engine.hpp"

#include "work/kernels.hpp"

namespace sv {
namespace {

template <class Kernel>
Batch batch_for(const ProductJob& job, u64 count) {
  return {kernel_id<Kernel>(), Kernel::fixed_slots, Kernel::streamed_group, count, job};
}

}  // namespace

BatchOutcome Engine::multiply(const ProductJob& job, u64 count,
                              const std::optional<Affine<U256>>& base, u64 work_ahead) {
  const BatchOutcome outcome = with_device([&](Backend& backend, Memory& memory) {
    const Shares shares = memory.mostly_table();
    Batch batch = base ? batch_for<FixedBaseProducts>(job, count)
                       : batch_for<VariableBaseProducts>(job, count);
    if (base) {
      batch.job.table = memory.table(TableSubject::secp256k1(*base), count, work_ahead, shares);
    }
    if (count == 0) return BatchOutcome{};
    return backend.multiply(batch,
                            memory.workspace(backend.batch_workspace(batch, shares.workspace)));
  });
  if (outcome.tally.off_curve_count != 0) {
    throw Failure(SV_WRONG_RESULT,
                  "the device is faulty: " + std::to_string(outcome.tally.off_curve_count) +
                      " of its results are not on the curve");
  }
  return outcome;
}

void Engine::probe(u32 probe, std::span<const u8> operands, std::span<u8> results) {
  if (results.empty()) return;
  with_device([&](Backend& backend, Memory& memory) {
    const Shares shares = memory.mostly_table();
    const Buffer input = Buffer::copy_of(backend, operands);
    const Buffer output(backend, results.size());
    ProbeJob job{static_cast<u32>(results.size() / 32), probe, input.as<u8>(), output.as<u8>(), {}};
    if (probe >= SV_PROBE_ED25519_SEED)
      job.table = memory.table(TableSubject::ed25519(), job.tasks, 0, shares);
    memory.run(kernel_id<Probe>(), &job, job.tasks, 1, shares.workspace);
    backend.wipe(input.as<u8>(), input.size());
    backend.download(results.data(), output.as<u8>(), results.size());
  });
}

}  // namespace sv

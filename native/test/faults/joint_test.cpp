// BIP 340 signatures that a GPU verifies by one equation, on the stand-in driver.
#include "faults/stand_in.hpp"
#include "signed_rows.hpp"

namespace sv::test {
namespace {

// The stand-in's card tries the equation from 768 rows on.
constexpr u32 rows = 770;

// Each signature comes seven times, so that points meet themselves in a bucket.
AnyJob valid_job() {
  static const AnyJob job = [] {
    const Device cpu = open_small(SV_CPU);
    SchnorrRows distinct, all, planted;
    for (u32 i = 0; i < rows / 7; i++) distinct.add(cpu, i % 10 == 0 ? 200 : i % 3 * 16, true);
    for (int i = 0; i < 7; i++) all.append(distinct);
    planted.add(cpu, 32, true);
    planted.add(cpu, 32, false);
    AnyJob made = all.job();
    planted.plant_in(made);
    return made;
  }();
  return job;
}

Bytes valid_but_for(std::initializer_list<u32> bad_rows) {
  Bytes verdicts(rows, 1);
  for (const u32 row : bad_rows) verdicts[row] = 0;
  return verdicts;
}

void overwrite(AnyJob& job, u32 column, u64 offset, const Number& number) {
  std::ranges::copy(bytes_of(number), &job.inputs[column].bytes[offset]);
}

void add_to_s(AnyJob& job, u32 row, const Number& error) {
  const u64 offset = 64 * row + 32;
  overwrite(job, 3, offset, secp256k1_n.add(Number::read(&job.inputs[3].bytes[offset]), error));
}

SV_TEST(valid_rows_need_no_check_of_their_own) {
  with_stand_in([] {
    const Device gpu = open_small();
    for (u32 seed = 0; seed < 3; seed++) {
      set("idle=verify-schnorr shuffle=" + std::to_string(seed));
      expect(valid_job().run(gpu) == valid_but_for({}) && figure("pending") == 0);
    }
  });
}

SV_TEST(each_kind_of_bad_row_gets_its_own_verdict) {
  with_stand_in([] {
    const auto expect_bad = [](std::initializer_list<u32> bad_rows, auto spoil) {
      AnyJob job = valid_job();
      spoil(job);
      expect(job.run(open_small()) == valid_but_for(bad_rows), std::to_string(*bad_rows.begin()));
    };
    const Number one = Number::small(1), off_curve = Number::small(5);
    expect_bad({0}, [](AnyJob& job) { job.inputs[2].bytes[199] ^= 1; });
    expect_bad({rows - 1}, [&](AnyJob& job) { add_to_s(job, rows - 1, one); });
    expect_bad({100}, [&](AnyJob& job) { overwrite(job, 0, 32 * 100, off_curve); });
    expect_bad({200}, [&](AnyJob& job) { overwrite(job, 3, 64 * 200, off_curve); });
    expect_bad({300}, [](AnyJob& job) { overwrite(job, 3, 64 * 300 + 32, secp256k1_n.value()); });
    // These errors would cancel under equal weights. Rows 0 and 8 each start a chunk.
    for (const u32 other : {1, 8}) {
      expect_bad({0, other}, [&](AnyJob& job) {
        add_to_s(job, 0, one);
        add_to_s(job, other, secp256k1_n.subtract({}, one));
      });
    }
  });
}

SV_TEST(after_a_bad_row_the_equation_waits_for_a_valid_batch) {
  with_stand_in([] {
    const Device gpu = open_small();
    AnyJob bad = valid_job();
    add_to_s(bad, 9, Number::small(1));
    expect(bad.run(gpu) == valid_but_for({9}));
    set("fail=sort-schnorr-terms:1:999");
    expect(valid_job().run(gpu) == valid_but_for({}));
    expect(valid_job().attempt(gpu).status == SV_DEVICE_FAILED && figure("failed") == 1);
  });
}

SV_TEST(a_small_batch_gets_the_equation_only_as_part_of_larger_work) {
  with_stand_in([] {
    const Device gpu = open_small(), cpu = open_small(SV_CPU);
    SchnorrRows few;
    for (int i = 0; i < 100; i++) few.add(cpu, 32, true);
    const auto is_tried = [&](u64 work_ahead) {
      AnyJob job = few.job();
      job.work_ahead = work_ahead;
      set("fail=verify-schnorr:1:999");
      return job.attempt(gpu).status == SV_OK;
    };
    expect(!is_tried(0) && !is_tried(100));
    expect(is_tried(rows) && is_tried(100) && is_tried(0));
    expect(!is_tried(0));
  });
}

SV_TEST(a_kernel_of_the_equation_that_computes_nothing_is_a_fault) {
  with_stand_in([] {
    for (const std::string kernel : {"sort-schnorr-terms", "add-to-buckets", "fold-buckets"}) {
      set("idle=" + kernel);
      const AnyJob::Outcome outcome = valid_job().attempt(open_small());
      expect(outcome.status == SV_WRONG_RESULT && mentions(outcome.error, "disagree"), kernel);
    }
  });
}

SV_TEST(a_failed_call_leaves_no_work_behind) {
  with_stand_in([] {
    const Device gpu = open_small();
    for (const std::string call : {"add-to-buckets:3", "fold-buckets:3", "cuMemsetD8Async:1"}) {
      set("fail=" + call + ":999");
      expect(valid_job().attempt(gpu).status == SV_DEVICE_FAILED && figure("pending") == 0, call);
    }
    set("fail=none idle=verify-schnorr");
    expect(valid_job().run(gpu) == valid_but_for({}));
  });
}

}  // namespace
}  // namespace sv::test

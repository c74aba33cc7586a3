#include "any_job.hpp"

#include "harness.hpp"

namespace sv::test {
namespace {

std::vector<sv_column> describe(const std::vector<OwnedColumn>& columns) {
  std::vector<sv_column> described;
  described.reserve(columns.size());
  for (const OwnedColumn& column : columns) {
    described.push_back(
        {const_cast<u8*>(column.bytes.data()), column.bytes.size(), column.format, 0});
  }
  return described;
}

}  // namespace

AnyJob::Outcome AnyJob::attempt(const Device& device) const {
  Outcome outcome{SV_OK, {}, blank<sv_batch_report>(), Bytes(rows * result_width, unwritten)};
  const std::vector<sv_column> input_columns = describe(inputs),
                               planted_columns = describe(planted);
  const sv_column results{outcome.results.data(), outcome.results.size(), result_format, 0};
  auto job = blank<sv_job>();
  name.copy(job.name, sizeof job.name);
  job.flags = flags;
  job.rows = rows;
  job.first_row = first_row;
  job.work_ahead = work_ahead;
  job.constants = constants.data();
  job.constants_length = constants.size();
  job.inputs = input_columns.data();
  job.input_count = input_columns.size();
  job.outputs = &results;
  job.output_count = 1;
  job.planted = planted_columns.data();
  job.planted_rows = planted_rows;
  outcome.status = sv_run_job(device.engine(), &job, &outcome.report, &outcome.error);
  return outcome;
}

Bytes AnyJob::run(const Device& device) const {
  const Outcome outcome = attempt(device);
  expect(outcome.status == SV_OK, name + " on " + device.name() + ": " + outcome.error.message);
  return outcome.results;
}

Bytes bytes_of(const Number& number) {
  Bytes bytes(32);
  number.write(bytes.data());
  return bytes;
}

Bytes bytes_of_hex(std::string_view digits) {
  Bytes bytes;
  for (; !digits.empty(); digits.remove_prefix(2)) {
    bytes.push_back(std::stoi(std::string(digits.substr(0, 2)), nullptr, 16));
  }
  return bytes;
}

Bytes offsets_of(const std::vector<u32>& offsets) {
  const auto* start = reinterpret_cast<const u8*>(offsets.data());
  return {start, start + offsets.size() * sizeof(u32)};
}

Bytes operator+(Bytes a, const Bytes& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Bytes row_of(const Bytes& column, u64 row, u64 width) {
  return {column.begin() + row * width, column.begin() + (row + 1) * width};
}

Bytes times_g(const Device& device, const Number& k) { return device.multiply(bytes_of(k)); }

}  // namespace sv::test

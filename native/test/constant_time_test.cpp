// SV_CONSTANT_TIME gives the results and reports of the fast mode. The programs in leaks/ show that
// it keeps its secrets.
#include <algorithm>
#include <span>

#include "any_job.hpp"
#include "harness.hpp"

namespace sv::test {
namespace {

// Each group of four rows has 0, n, n - 1 and a random scalar.
Bytes edge_scalars(std::size_t rows) {
  const Number n = secp256k1_n.value(), edges[] = {{}, n, n - Number::small(1)};
  std::mt19937_64 source(16);
  Bytes scalars(32 * rows);
  for (std::size_t i = 0; i < rows; i++) {
    (i % 4 < 3 ? edges[i % 4] : Number::random(source)).write(&scalars[32 * i]);
  }
  return scalars;
}

void expect_as_in_fast_mode(const Device& device, Multiplication& given) {
  const sv_batch_report fast = device.run(given.job);
  const Bytes expected = given.results;
  std::ranges::fill(given.results, unwritten);
  given.job.flags |= SV_CONSTANT_TIME;
  const sv_batch_report report = device.run(given.job);
  given.job.flags &= ~SV_CONSTANT_TIME;
  expect(given.results == expected, device.name());
  expect(report.invalid_count == fast.invalid_count && report.first_invalid == fast.first_invalid,
         device.name());
  std::ranges::fill(given.results, unwritten);
}

SV_TEST(base_points_and_addends_give_what_the_fast_mode_gives) {
  on_each_device([](const Device& device) {
    // These are infinity, infinity, -G and another. So some sums cancel, and some double.
    const Bytes points = device.multiply(edge_scalars(4));
    Multiplication given(edge_scalars(21));
    for (const int base : {1, 2, 3}) {
      for (const int addend : {1, 2, 3}) {
        std::copy_n(&points[64 * base], 64, &given.constants[0]);
        std::copy_n(&points[64 * addend], 64, &given.constants[64]);
        expect_as_in_fast_mode(device, given);
      }
    }
  });
}

SV_TEST(invalid_and_infinite_points_give_what_the_fast_mode_gives_in_each_encoding) {
  on_each_device([](const Device& device) {
    constexpr u32 rows = 37;
    Bytes points = device.multiply(counting_scalars(rows));
    points[64 * 11] ^= 1;
    points[64 * 12] ^= 1;
    std::fill_n(&points[64 * 7], 64, 0);
    Multiplication given(edge_scalars(rows), points);
    given.results.resize(65 * rows, unwritten);
    for (const auto& [format, size] : {std::pair<u32, u32>{SV_ENCODING_RAW, 64},
                                       {SV_ENCODING_COMPRESSED, 33},
                                       {SV_ENCODING_UNCOMPRESSED, 65},
                                       {SV_ENCODING_X_ONLY, 32},
                                       {SV_ENCODING_RAW_LITTLE_ENDIAN, 64}}) {
      given.columns[2] = {given.results.data(), size * rows, format, 0};
      given.job.flags ^= SV_ALLOW_INFINITY;
      expect_as_in_fast_mode(device, given);
    }
    std::copy_n(&points[64 * 2], 64, given.constants.begin());  // Row 2 cancels this addend.
    expect_as_in_fast_mode(device, given);
  });
}

SV_TEST(combinations_of_any_terms_give_what_the_fast_mode_gives) {
  on_each_device([](const Device& device) {
    constexpr u32 rows = 11;
    const Bytes scalars = edge_scalars(rows), g = times_g(device, Number::small(1));
    Bytes points = device.multiply(counting_scalars(rows));
    points[64 * 9] ^= 1;
    const Bytes addends = device.multiply(scalars);  // Some are infinity, and some double a term.
    for (u32 terms = 1; terms < 8; terms++) {
      const auto term = [&](u32 bit, const Bytes& column) {
        return OwnedColumn{(terms >> bit & 1) != 0 ? column : Bytes{}};
      };
      AnyJob job{"linear-combination",
                 rows,
                 {term(0, scalars), term(1, scalars), term(1, points), term(2, addends)},
                 64};
      job.constants = g + (terms % 3 == 0 ? g : Bytes(64));
      job.flags = terms == 6 ? 0 : SV_ALLOW_INFINITY;
      const AnyJob::Outcome fast = job.attempt(device);
      job.flags |= SV_CONSTANT_TIME;
      const AnyJob::Outcome outcome = job.attempt(device);
      expect(outcome.status == SV_OK && outcome.results == fast.results, device.name());
      expect(outcome.report.invalid_count == fast.report.invalid_count, device.name());
    }
  });
}

SV_TEST(planted_rows_are_checked) {
  on_each_device([](const Device& device) {
    AnyJob job{"multiply-base", 9, {{edge_scalars(9)}}, 64};
    job.constants = times_g(device, Number::small(1)) + Bytes(64);
    job.flags = SV_CONSTANT_TIME;
    job.planted_rows = 1;
    job.planted = {{bytes_of(Number::small(7))}, {times_g(device, Number::small(7))}};
    expect(job.run(device) == device.multiply(edge_scalars(9)), device.name());
    job.planted[1].bytes[20] ^= 1;
    expect(job.attempt(device).status == SV_WRONG_RESULT, device.name());
  });
}

SV_TEST(a_job_with_no_constant_time_form_refuses_the_flag) {
  const Device device(SV_CPU);
  AnyJob job{"addresses", 1, {{times_g(device, Number::small(1))}}, 64};
  job.run(device);
  job.flags = SV_CONSTANT_TIME;
  const AnyJob::Outcome outcome = job.attempt(device);
  expect(outcome.status == SV_INVALID_ARGUMENT && mentions(outcome.error, "no constant-time"));
}

SV_TEST(a_damaged_table_is_noticed) {
  on_each_device([](const Device& device) {
    // Blinding decides which rows read the damaged entry. One in 32 of the random scalars does.
    Multiplication given(edge_scalars(4096));
    given.job.flags = SV_CONSTANT_TIME;
    device.run(given.job);
    const Bytes right = given.results, marked(64, 0xff);
    expect(sv_corrupt_tables(device.engine(), nullptr) == SV_OK);
    auto report = blank<sv_batch_report>();
    expect(sv_run_job(device.engine(), &given.job, &report, nullptr) == SV_WRONG_RESULT,
           device.name());
    for (std::size_t at = 0; at < right.size(); at += 64) {
      const auto row = std::span(given.results).subspan(at, 64);
      expect(std::ranges::equal(row, std::span(right).subspan(at, 64)) ||
                 std::ranges::equal(row, marked),
             device.name());
    }
  });
}

SV_TEST(the_two_modes_keep_their_own_tables) {
  const Device device(SV_CPU, 11);
  const Bytes scalars = edge_scalars(8), expected = device.multiply(scalars);
  expect(device.multiply(scalars, {}, SV_CONSTANT_TIME) == expected);
  u64 before = 0, after = 0;
  expect(sv_engine_memory(device.engine(), &before, nullptr) == SV_OK);
  expect(device.multiply(scalars) == expected);
  expect(sv_engine_memory(device.engine(), &after, nullptr) == SV_OK && after == before);
}

}  // namespace
}  // namespace sv::test

// A job of any kind, with the memory that it owns.
#pragma once

#include <string>

#include "devices.hpp"
#include "model.hpp"

namespace sv::test {

struct OwnedColumn {
  Bytes bytes;
  u32 format = 0;
};

struct AnyJob {
  std::string name;
  u64 rows;
  std::vector<OwnedColumn> inputs;
  u32 result_width = 1;
  u32 result_format = 0;
  Bytes constants{};
  u32 flags = 0;
  u64 first_row = 0;
  u64 planted_rows = 0;
  std::vector<OwnedColumn> planted{};  // These are the inputs, and then the results.
  u64 work_ahead = 0;

  struct Outcome {
    i32 status;
    sv_error error;
    sv_batch_report report;
    Bytes results;
  };
  Outcome attempt(const Device& device) const;
  // Ends the test unless the status is SV_OK.
  Bytes run(const Device& device) const;
};

Bytes bytes_of(const Number& number);
Bytes bytes_of_hex(std::string_view digits);
Bytes offsets_of(const std::vector<u32>& offsets);
Bytes operator+(Bytes a, const Bytes& b);
// Returns a row of a column.
Bytes row_of(const Bytes& column, u64 row, u64 width);

// Returns the raw point k G.
Bytes times_g(const Device& device, const Number& k);

}  // namespace sv::test

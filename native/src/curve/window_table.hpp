// Tables for a fixed base, and the recoding of a scalar into their entries.
//
// A number m is cut into windows of w bits. Digit d of window i is read as the odd number
// 2d + 1 - 2^w, times 2^(w i): never zero, and with no carry between windows. The top window is
// unsigned, 2d + 1. Together they sum to 2m + 1. So with a unit U, and entries for the positive
// odd multiples of 2^(w i) U, the sum is (2m + 1) U. An offset in the top window does the rest:
//
//   secp256k1   k B             U = B / 2   offset -U
//   ed25519     (2^254 + 8m) B  U = 4 B     offset 2^254 B - U
//
// Which entry is read depends on the secret: none of this is constant-time.
#pragma once

#include "arith/uint256.hpp"

namespace sv {

struct WindowTable {
  const U256* entries;
  u32 width;     // w, from 4 to 26
  u32 windows;   // with the top one
  u32 top_bits;  // from 1 to w
};

template <class Word>
struct Digit {
  Word entry;  // the index of its first U256
  MaskOf<Word> negative;
};

// Hands out a number's digits from window 0 up, and asks for each entry two windows early.
template <class Curve, class Worker>
class Digits {
  using Word = typename Worker::Word;

 public:
  // The number must be below 2^scalar_bits.
  SV_INLINE Digits(const WindowTable& table, const Uint256<Word>& number)
      : table_(table),
        top_(locate(table.windows - 1,
                    number.limb[7] >> (Curve::scalar_bits - 224 - table.top_bits))),
        reading_{number},
        fetching_{number} {
    prefetch(top_);
    for (int i = 0; i < 2; i++) fetch_ahead();
  }

  SV_INLINE Digit<Word> top() const { return {top_, MaskOf<Word>{}}; }
  SV_INLINE bool done() const { return at_top(reading_); }

  SV_INLINE Digit<Word> next() {
    fetch_ahead();
    return take(reading_);
  }

 private:
  struct Cursor {
    Uint256<Word> rest;
    u32 window = 0;
  };

  const WindowTable& table_;
  Word top_;
  Cursor reading_;
  Cursor fetching_;

  SV_INLINE bool at_top(const Cursor& cursor) const { return cursor.window == table_.windows - 1; }

  SV_INLINE Word locate(u32 window, const Word& index) const {
    return ((window << (table_.width - 1)) + index) * Curve::entry_size;
  }

  SV_INLINE Digit<Word> take(Cursor& cursor) const {
    const u32 half = 1U << (table_.width - 1);
    const Word digit = pop_low_bits(cursor.rest, table_.width);
    const MaskOf<Word> negative = digit < half;
    return {locate(cursor.window++, (negative ? ~digit : digit) & (half - 1)), negative};
  }

  SV_INLINE void prefetch(const Word& entry) const {
    Worker::template prefetch<Curve::entry_size>(table_.entries, entry);
  }

  SV_INLINE void fetch_ahead() {
    if (!at_top(fetching_)) prefetch(take(fetching_).entry);
  }
};

}  // namespace sv

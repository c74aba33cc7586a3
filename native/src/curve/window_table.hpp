// Tables for a fixed base point B, which turn a scalar multiplication into one addition a window.
//
// A number m is cut into windows of w bits. The digit d of window i is read as the odd number 2d +
// 1 - 2^w, times 2^(w i). That is never zero, and needs no carry between windows. The top window is
// read unsigned, as 2d + 1. Together they sum to 2m + 1.
//
// For a point U, the unit, window i of the table holds the positive odd multiples of 2^(w i) U, and
// a negative digit negates its entry. The entries then sum to (2m + 1) U. An offset, added to every
// entry of the top window, turns that into the multiple that is wanted:
//
//   curve       result          unit U   offset
//   secp256k1   m B             B / 2    -U
//   ed25519     (2^254 + 8m) B  4 B      2^254 B - U
//
// Here, which entry is read depends on the number. secp256k1_constant_time.hpp reads them all.
#pragma once

#include "arith/uint256.hpp"

namespace sv {

struct WindowTable {
  const U256* entries;
  u32 width;     // This is w, from 4 to 26.
  u32 windows;   // The top window is counted.
  u32 top_bits;  // The top window has from 1 to w bits.
};

template <class Word>
struct Digit {
  Word entry;  // This indexes WindowTable::entries, at the entry's first element.
  MaskOf<Word> negative;
};

// Gives a number's digits: the top one at any time, and the others from window 0 up. It prefetches
// each entry two windows before its digit is asked for. A longer burst would stall a processor.
template <class Curve, class Worker>
class VartimeDigits {
  using Word = typename Worker::Word;

 public:
  // The number must be below 2^scalar_bits.
  SV_INLINE VartimeDigits(const WindowTable& table, const Uint256<Word>& number)
      : table_(table),
        top_(entry_index(table.windows - 1,
                         number.limb[7] >> (Curve::scalar_bits - 224 - table.top_bits))),
        reading_{number},
        fetching_{number} {
    prefetch(top_);
    for (int i = 0; i < 2; i++) fetch_ahead();
  }

  SV_INLINE Digit<Word> top() const { return {top_, MaskOf<Word>{}}; }
  SV_INLINE u32 left() const { return table_.windows - 1 - reading_.window; }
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

  SV_INLINE Word entry_index(u32 window, const Word& index) const {
    return ((window << (table_.width - 1)) + index) * Curve::entry_size;
  }

  SV_INLINE Digit<Word> take(Cursor& cursor) const {
    const u32 half = 1U << (table_.width - 1);
    const Word digit = pop_low_bits(cursor.rest, table_.width);
    const MaskOf<Word> negative = digit < half;
    return {entry_index(cursor.window++, (negative ? ~digit : digit) & (half - 1)), negative};
  }

  SV_INLINE void prefetch(const Word& entry) const {
    Worker::template prefetch<Curve::entry_size>(table_.entries, entry);
  }

  SV_INLINE void fetch_ahead() {
    if (!at_top(fetching_)) prefetch(take(fetching_).entry);
  }
};

}  // namespace sv

// The terms of BIP 340's batch verification, which shows at once that every row is valid.
//
// A row is valid if s G = R + e P, where R and P are the points with an even y whose x are r and
// the key. Each row's equation is multiplied by a random weight a, and they are all summed:
//
//   (sum of a s) G = sum of a R + sum of (a e) P
//
// If a row is invalid, then whatever the other weights are, at most one of its 2^128 makes this
// hold.
#pragma once

#include "arith/scalar.hpp"
#include "work/batch/schnorr_challenge.hpp"
#include "work/joint/buckets.hpp"

namespace sv {

// The left side of the equation. It starts as zeros.
struct WeightedSum {
  u64 rows;     // Those that are in both sides. A row whose r, s or key is out of range is not.
  u64 limb[8];  // The sum of a s, with no carries. It has room for 2^32 rows.
};

// Sorts the terms of the right side into their buckets' lists, and adds to the left side.
struct SortSchnorrTerms : NeedsOneLane, SchnorrColumn {
  static constexpr const char* name = "sort-schnorr-terms";
  static constexpr Bottlenecks bottlenecks{};

  struct Constants {
    Buckets buckets;  // These come first, because AddToBuckets gets the same arguments.
    WeightedSum* left_side;
    Encoding x_only;
    Bytes32<u32> seed;  // Nobody may know it until the rows are fixed.
  };
  using Arguments = ChunkArguments<Constants>;

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    using F = FieldOf<Worker, Secp256k1>;
    const Constants& constants = args.constants;
    const BucketLists lists(constants.buckets, args);
    const auto lift = [&](u32 term, const u8* x) {
      const DecodedPoint<F> lifted = decode_points<F>(x, 0U, constants.x_only);
      lists.set_point(term, lifted.point);
      return lifted.valid;
    };
    if (worker.task >= args.tasks) return;
    Scalar<u32> sum{};
    u32 rows = 0;
    SV_NO_UNROLL
    for (u32 row = worker.task; row < args.rows; row += args.tasks) {
      const u32 nonce_term = 2 * row, key_term = nonce_term + 1;
      if (!lift(nonce_term, args.columns[signatures].at(row))) break;
      if (!lift(key_term, args.columns[keys].at(row))) break;
      const U256 s = read_scalars(args.columns[signatures], row, 32);
      if (!is_below_order(s)) break;
      const Scalar<u32> a = weight(constants.seed, args.first_row + row);
      const Scalar<u32> e = Scalar<u32>::from(schnorr_challenge(args, row));
      lists.sort(nonce_term, a.value, constants.buckets.windows_per_half);
      lists.sort(key_term, (a * e).value, constants.buckets.windows());
      sum = sum + a * Scalar<u32>{s};
      rows++;
    }
    count_atomically(constants.left_side->rows, rows);
    SV_UNROLL
    for (int i = 0; i < 8; i++) count_atomically(constants.left_side->limb[i], sum.value.limb[i]);
  }

 private:
  // Returns 128 bits of SHA-256(seed || row).
  SV_INLINE static Scalar<u32> weight(const Bytes32<u32>& seed, u64 row) {
    u32 block[16] = {};
    place_bytes<0>(block, seed);
    block[8] = high_half(row);
    block[9] = low_half(row);
    const Bytes32<u32> hash = sha256<40>(block);
    return {{{hash.word[0], hash.word[1], hash.word[2], hash.word[3]}}};
  }
};

}  // namespace sv

// The sum of very many terms k P on secp256k1, by Pippenger's buckets. All that it reads is public.
//
// Each k is cut into windows, and each window has a bucket for each digit. P is added to one bucket
// in each window, with no doubling. The buckets last for a whole batch, and only then are they
// weighted by their digits and windows.
//
// For each chunk, one kernel sorts the terms into a list for each bucket, and AddToBuckets empties
// those lists. Chunks of two streams run at once, so each stream has its own buckets and lists.
#pragma once

#include "curve/secp256k1_fixed_base.hpp"
#include "work/batch/chunk.hpp"

namespace sv {

// Memory that is all zeros holds empty buckets and empty lists.
struct Buckets {
  static constexpr u32 streams = 2;

  // Each half of a 256-bit number has this many windows, whose widths differ by at most one bit. A
  // much narrower window would have a few very long lists.
  u32 windows_per_half;
  u32 digit_bits;  // Of the widest window.
  U256* sums;      // Each bucket's x, y, zz and zzz: see Xyzz.
  u32* heads;      // The first term of each bucket's list, plus 1.

  SV_INLINE u32 windows() const { return 2 * windows_per_half; }
  SV_INLINE u32 width(u32 window) const { return start(window + 1) - start(window); }
  SV_INLINE u32 count() const { return index(0, 0, 1U << digit_bits); }
  SV_INLINE u32 index(u32 stream, u32 window, u32 digit) const {
    return (digit * streams + stream) * windows() + window;
  }

  template <FieldElement F>
  SV_INLINE Xyzz<F> sum(u32 bucket) const {
    const U256* at = sums + 4 * bucket;
    return {
        {F::from(load(at)), F::from(load(at + 1))}, F::from(load(at + 2)), F::from(load(at + 3))};
  }

  template <FieldElement F>
  SV_INLINE void set_sum(u32 bucket, const Xyzz<F>& sum) const {
    U256* at = sums + 4 * bucket;
    store(at, sum.xy.x.canonical());
    store(at + 1, sum.xy.y.canonical());
    store(at + 2, sum.zz.canonical());
    store(at + 3, sum.zzz.canonical());
  }

 private:
  SV_INLINE u32 start(u32 window) const { return 128 * window / windows_per_half; }
};

// In a bucket, infinity is all zeros.
template <FieldElement F>
SV_INLINE Projective<F> from_bucket(const Xyzz<F>& sum) {
  return select(is_zero(sum.zz), Secp256k1::identity<F>(), sum.projective());
}

template <FieldElement F>
SV_INLINE Xyzz<F> to_bucket(const Projective<F>& p) {
  const F zz = p.z.squared();
  return {{p.x * p.z, p.y * zz}, zz, zz * p.z};
}

// A chunk's terms, in its scratch memory: their points, and then their links in each window.
class BucketLists {
 public:
  static constexpr u32 terms_per_row = 2;

  SV_INLINE static u32 slots_per_row(const Buckets& buckets) {
    return terms_per_row * 2 + (terms_per_row * buckets.windows() + 7) / 8;
  }

  SV_INLINE BucketLists(const Buckets& buckets, const Chunk& chunk)
      : buckets_(buckets), chunk_(chunk) {}

  template <FieldElement F>
  SV_INLINE void set_point(u32 term, const Affine<F>& point) const {
    store(points() + 2 * term, point.x.canonical());
    store(points() + 2 * term + 1, point.y.canonical());
  }

  template <FieldElement F>
  SV_INLINE Affine<F> point(u32 term) const {
    return {F::gather_vartime(points(), 2 * term), F::gather_vartime(points(), 2 * term + 1)};
  }

  // Puts a term at the head of one list in each of the lowest windows, which must hold all of k.
  SV_INLINE void sort(u32 term, U256 k, u32 windows) const {
    SV_NO_UNROLL
    for (u32 window = 0; window < windows; window++) {
      const u32 digit = pop_low_bits(k, buckets_.width(window));
      u32& head = buckets_.heads[buckets_.index(chunk_.stream, window, digit)];
      link(window, term) = exchange_atomically(head, term + 1);
    }
  }

  // The next term of the same list, plus 1, or 0 at its end.
  SV_INLINE u32& link(u32 window, u32 term) const {
    return reinterpret_cast<u32*>(points() + 2 * terms())[window * terms() + term];
  }

 private:
  const Buckets& buckets_;
  const Chunk& chunk_;

  SV_INLINE u32 terms() const { return terms_per_row * chunk_.rows; }
  SV_INLINE U256* points() const { return reinterpret_cast<U256*>(chunk_.scratch); }
};

// A task empties one list of its chunk's stream. Neighbouring tasks are of one window, so that
// their lists are about as long.
struct AddToBuckets : NeedsOneLane {
  static constexpr const char* name = "add-to-buckets";
  static constexpr Bottlenecks bottlenecks{};
  using Arguments = ChunkArguments<Buckets>;

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    using F = FieldOf<Worker, Secp256k1>;
    if (worker.task >= args.tasks) return;
    const Buckets& buckets = args.constants;
    const BucketLists lists(buckets, args);
    const u32 window = worker.task >> buckets.digit_bits;
    const u32 bucket =
        buckets.index(args.stream, window, worker.task - (window << buckets.digit_bits));
    Xyzz<F> sum = buckets.sum<F>(bucket);
    SV_NO_UNROLL
    for (u32 next = exchange_atomically(buckets.heads[bucket], 0); next != 0;) {
      const u32 term = next - 1;
      next = lists.link(window, term);
      const Affine<F> scaled = sum.scaled_to_z(lists.point<F>(term));
      // The x are equal for an empty bucket, and where a key that signed twice meets itself.
      if (is_zero(scaled.x - sum.xy.x)) [[unlikely]] {
        sum = to_bucket(Secp256k1::add(from_bucket(sum), lists.point<F>(term)));
      } else {
        sum = sum.finish_add({sum.xy, scaled});
      }
    }
    buckets.set_sum(bucket, sum);
  }
};

// Adds to each bucket the one that is `distance` further on, where their indices differ only in the
// stream, or in one bit of the digit. After one fold for each of those, stream 0's bucket of the
// digit 2^j holds every point whose digit has bit j set. So its weight is a power of two.
struct FoldBuckets : NeedsOneLane {
  static constexpr const char* name = "fold-buckets";

  struct Arguments {
    u32 tasks;  // There is one for every two buckets.
    u32 distance;
    Buckets buckets;
  };

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    using F = FieldOf<Worker, Secp256k1>;
    if (worker.task >= args.tasks) return;
    const Buckets& buckets = args.buckets;
    const u32 bucket = worker.task + worker.task / args.distance * args.distance;
    buckets.set_sum(bucket,
                    to_bucket(Secp256k1::add(from_bucket(buckets.sum<F>(bucket)),
                                             from_bucket(buckets.sum<F>(bucket + args.distance)))));
  }
};

}  // namespace sv

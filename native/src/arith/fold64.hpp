// Arithmetic modulo either prime on 64-bit limbs, over the carry chains of limbs64.hpp.
#pragma once

#include "arith/field.hpp"
#include "arith/limbs64.hpp"
#include "arith/masks.hpp"

namespace sv {

// Every function takes any values below 2^256. `canonical` leaves a value below p, and the others
// one below 2^256. Operands are copied limb by limb, which keeps them out of vector registers.
template <class P, class Chains>
class Folding64 {
 public:
  // If folding the first carry brings a second, less than `fold` is left. The lowest limb then has
  // room for the second fold.
  SV_INLINE static Limbs64 add(const Limbs64& x, const Limbs64& y) {
    Limbs64 r{x.a, x.b, x.c, x.d};
    const u64 first = Chains::add_to(r, y);
    const u64 second = Chains::add_limb_to(r, first & P::fold);
    r.a += second & P::fold;
    return r;
  }

  // A second borrow leaves at least 2^256 - fold, so the lowest limb can pay for the second fold.
  SV_INLINE static Limbs64 subtract(const Limbs64& x, const Limbs64& y) {
    Limbs64 r{x.a, x.b, x.c, x.d};
    const u64 first = Chains::subtract_from(r, y);
    const u64 second = Chains::subtract_limb_from(r, first & P::fold);
    r.a -= second & P::fold;
    return r;
  }

  // Each row adds x times one limb of y, after which the lowest limb of the sum is final.
  SV_INLINE static Limbs64 multiply(const Limbs64& x, const Limbs64& y) {
    Limbs64 low;
    Limbs64 sum;
    u64 top = Chains::multiply_row(sum, x, y.a);
    low.a = shift_down(sum, top);
    top = Chains::multiply_add_row(sum, x, y.b);
    low.b = shift_down(sum, top);
    top = Chains::multiply_add_row(sum, x, y.c);
    low.c = shift_down(sum, top);
    top = Chains::multiply_add_row(sum, x, y.d);
    low.d = shift_down(sum, top);
    return reduce(low, sum);
  }

  SV_INLINE static Limbs64 square(const Limbs64& x) {
    const WideLimbs64 wide = Chains::square_wide(x);
    return reduce(wide.low, wide.high);
  }

  // An odd value first gets p added, which makes it even. The carry is shifted in at the top.
  SV_INLINE static Limbs64 halve(const Limbs64& x) {
    Limbs64 r{x.a, x.b, x.c, x.d};
    const u64 carry = Chains::add_to(r, p_where(opaque(-(x.a & 1))));
    return {r.a >> 1 | r.b << 63, r.b >> 1 | r.c << 63, r.c >> 1 | r.d << 63,
            r.d >> 1 | carry << 63};
  }

  // Subtracts p, and adds it back if that borrowed. Once is enough for a prime of 256 bits. One of
  // 255 bits needs it twice, as 2^256 is below 3p but not below 2p.
  SV_INLINE static Limbs64 canonical(const Limbs64& x) {
    Limbs64 r{x.a, x.b, x.c, x.d};
    SV_UNROLL
    for (int i = P::bits; i <= 256; i++) {
      const u64 borrow = Chains::subtract_from(r, p_where(~u64{0}));
      Chains::add_to(r, p_where(borrow));
    }
    return r;
  }

 private:
  // Returns p for all ones, and 0 for 0.
  SV_INLINE static Limbs64 p_where(u64 ones) {
    return {-P::gap & ones, ones, ones, ones >> (256 - P::bits)};
  }

  // Shifts a fifth limb in at the top, and returns the limb that leaves at the bottom.
  SV_INLINE static u64 shift_down(Limbs64& limbs, u64 top) {
    const u64 lowest = limbs.a;
    limbs = {limbs.b, limbs.c, limbs.d, top};
    return lowest;
  }

  // Reduces low + high 2^256. Folding `high` leaves a fifth limb of at most `fold`. If folding that
  // carries, less than fold^2 < 2^66 is left, so the last fold stays within the two lowest limbs.
  SV_INLINE static Limbs64 reduce(Limbs64 low, const Limbs64& high) {
    const u64 top = Chains::multiply_add_row(low, high, P::fold);
    if constexpr (P::fold >> 32 == 0) {
      const u64 carry = Chains::add_limb_to(low, top * P::fold);
      low.a += carry & P::fold;
    } else {
      const auto folded = static_cast<unsigned __int128>(top) * P::fold;
      const u64 carry =
          Chains::add_two_limbs_to(low, static_cast<u64>(folded), static_cast<u64>(folded >> 64));
      low.b += __builtin_add_overflow(low.a, carry & P::fold, &low.a);
    }
    return low;
  }
};

}  // namespace sv

// The curve -x^2 + y^2 = 1 + d x^2 y^2 (RFC 8032): its constants and its complete addition.
#pragma once

#include "curve/points.hpp"

namespace sv {

struct Edwards25519 {
  using Prime = Prime25519;
  static constexpr u32 scalar_bits = 251;  // A clamped scalar is 2^254 + 8 m, with m this long.
  static constexpr u32 entry_size = 3;     // A table entry has this many field elements.

  template <FieldElement F>
  SV_INLINE static Affine<F> generator() {
    return {constant<F>(hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a")),
            constant<F>(hex("6666666666666666666666666666666666666666666666666666666666666658"))};
  }

  template <FieldElement F>
  SV_INLINE static F d() {
    return constant<F>(hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"));
  }

  template <FieldElement F>
  SV_INLINE static Projective<F> identity() {
    return {constant<F>(0), constant<F>(1), constant<F>(1)};
  }

  template <FieldElement F>
  SV_INLINE static auto contains(const Affine<F>& p) {
    const F xx = p.x.squared(), yy = p.y.squared();
    return is_zero(yy - xx - constant<F>(1) - d<F>() * xx * yy);
  }

  // Is right for all points: Bernstein, Birkner, Joye, Lange and Peters (2008), section 6. It takes
  // 11 multiplications and a squaring.
  template <FieldElement F>
  SV_OUTLINE Projective<F> add(Projective<F> p, Projective<F> q) {
    const F zz = p.z * q.z, xx = p.x * q.x, yy = p.y * q.y;
    const F b = zz.squared(), e = d<F>() * xx * yy;
    const F f = b - e, g = b + e;
    return {zz * f * ((p.x + p.y) * (q.x + q.y) - xx - yy), zz * g * (yy + xx), f * g};
  }

  // A table entry is y + x, y - x and x y, where x and y are the point's coordinates, halved.
  template <FieldElement F>
  SV_INLINE static void make_entry(F (&entry)[entry_size], const Affine<F>& p) {
    const F x = p.x.halved(), y = p.y.halved();
    entry[0] = y + x;
    entry[1] = y - x;
    entry[2] = x * y;
  }
};

// Returns the 32 bytes of RFC 8032's encoding, but with the bit for the sign of x left clear.
template <FieldElement F>
SV_INLINE auto encode_without_sign(const F& y) {
  return to_little_endian(y.canonical());
}

// Returns the 32 bytes of RFC 8032's encoding: y, and in the top bit the parity of x.
template <FieldElement F>
SV_INLINE auto encode_with_sign(const Affine<F>& p) {
  auto bytes = encode_without_sign(p.y);
  bytes.word[7] |= (p.x.canonical().limb[0] & 1U) << 7;
  return bytes;
}

}  // namespace sv

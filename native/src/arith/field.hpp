// The two primes, and the interface that every representation of their fields shares.
//
// A field type F holds one element in each lane of its F::Word. An element need not be below p
// until `canonical` is called. Every operation accepts whatever any other returns, so callers track
// no magnitudes.
//
//   F::from(number)                  takes any value below 2^256
//   F::gather_vartime(table, index)  reads table[index], with an index for each lane
//   F::select(mask, a, b)            gives a where the mask is set, and b elsewhere
//   F::pick_vartime(choices, index)  gives choices[index] in each of several lanes
//   + - *, squared() and halved()    compute modulo p
//   canonical()                      gives the value below p
//
// A field's time may depend on its values, unless its prime is a ConstantTime<...>.
#pragma once

#include "arith/uint256.hpp"

namespace sv {

// The prime p = 2^Bits - Gap. To fold a number is to replace each multiple of 2^256 in it by the
// same multiple of `fold`, which shortens it and keeps its residue.
template <int Bits, u64 Gap>
struct PseudoMersenne {
  static constexpr int bits = Bits;
  static constexpr u64 gap = Gap;
  static constexpr u64 fold = Gap << (256 - Bits);  // This is 2^256 mod p, and below 2^33.

  SV_INLINE static constexpr U256 wide_gap() { return {{Gap & 0xffffffff, Gap >> 32}}; }
};
using PrimeSecp256k1 = PseudoMersenne<256, (u64{1} << 32) + 977>;
using Prime25519 = PseudoMersenne<255, 19>;

// The same prime, for a field in which no branch, address or loop count depends on an element or on
// a mask. That covers `inverse`, but nothing with `vartime` in its name.
template <class Prime>
struct ConstantTime : Prime {};

template <class Prime>
inline constexpr bool is_constant_time = false;
template <class Prime>
inline constexpr bool is_constant_time<ConstantTime<Prime>> = true;

template <class F>
concept FieldElement = requires(const F& element) {
  element.canonical();
};

template <class F>
concept ConstantTimeElement = FieldElement<F> && is_constant_time<typename F::Prime>;

// Returns the element that has this value in every lane.
template <FieldElement F>
SV_INLINE F constant(const U256& value) {
  return F::from(splat_limbs<typename F::Word>(value));
}

template <FieldElement F>
SV_INLINE F constant(u32 small) {
  return constant<F>(U256{{small}});
}

template <FieldElement F>
SV_INLINE F operator-(const F& a) {
  return constant<F>(0) - a;
}

template <FieldElement F>
SV_INLINE F doubled(const F& a) {
  return a + a;
}

template <FieldElement F>
SV_INLINE auto is_zero(const F& a) {
  return is_zero(a.canonical());
}

// Returns whichever of a and -a is even in its canonical form.
template <FieldElement F>
SV_INLINE F with_even_parity(const F& a) {
  return F::select(is_odd(a.canonical()), -a, a);
}

}  // namespace sv

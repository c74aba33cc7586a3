// A field element in four 64-bit limbs, in plain C++: the portable CPU path computes with it.
#pragma once

#include "arith/divsteps.hpp"
#include "arith/fold64.hpp"
#include "arith/limbs64_portable.hpp"

namespace sv {

// Every operation takes any values below 2^256, and leaves one below 2^256.
template <class P>
class Field64 {
 public:
  using Prime = P;
  using Word = u32;

  Field64() = default;

  SV_INLINE static Field64 from(const U256& number) {
    const u32* w = number.limb;
    return Field64({join(w[1], w[0]), join(w[3], w[2]), join(w[5], w[4]), join(w[7], w[6])});
  }

  SV_INLINE static Field64 gather_vartime(const U256* table, u32 index) {
    return from(table[index]);
  }

  // The mask is often a random digit's sign, which a branch would mispredict half of the time.
  SV_INLINE static Field64 select(bool mask, const Field64& a, const Field64& b) {
    u64 bits = -static_cast<u64>(mask);
    if constexpr (is_constant_time<P>) bits = opaque(bits);
    const Limbs64 &x = a.limbs_, &y = b.limbs_;
    return Field64({y.a ^ ((x.a ^ y.a) & bits), y.b ^ ((x.b ^ y.b) & bits),
                    y.c ^ ((x.c ^ y.c) & bits), y.d ^ ((x.d ^ y.d) & bits)});
  }

  SV_INLINE Field64 operator+(const Field64& b) const {
    return Field64(Folding::add(limbs_, b.limbs_));
  }
  SV_INLINE Field64 operator-(const Field64& b) const {
    return Field64(Folding::subtract(limbs_, b.limbs_));
  }
  SV_INLINE Field64 operator*(const Field64& b) const { return multiply(*this, b); }
  SV_INLINE Field64 squared() const { return square(*this); }
  SV_INLINE Field64 halved() const { return Field64(Folding::halve(limbs_)); }

  SV_INLINE U256 canonical() const {
    const auto [a, b, c, d] = Folding::canonical(limbs_);
    return {{low_half(a), high_half(a), low_half(b), high_half(b), low_half(c), high_half(c),
             low_half(d), high_half(d)}};
  }

 private:
  using Folding =
      Folding64<P, std::conditional_t<is_constant_time<P>, PortableChains, VartimePortableChains>>;

  Limbs64 limbs_;

  SV_INLINE explicit Field64(const Limbs64& limbs) : limbs_(limbs) {}

  SV_OUTLINE Field64 multiply(const Field64& a, const Field64& b) {
    return Field64(Folding::multiply(a.limbs_, b.limbs_));
  }
  SV_OUTLINE Field64 square(const Field64& a) { return Field64(Folding::square(a.limbs_)); }
};

// Returns 1 / a, or zero for zero. This overload is chosen over the slower power in power.hpp.
template <class P>
requires(!is_constant_time<P>) SV_OUTLINE Field64<P> inverse(Field64<P> a) {
  return Divsteps<P>::invert_vartime(a);
}

}  // namespace sv

// A field element in eight 32-bit limbs. The GPU computes with it. On the host it prepares tables,
// and it lets tests run the GPU's arithmetic where there is no GPU.
#pragma once

#include "arith/divsteps.hpp"
#include "arith/fold32_25519.hpp"
#include "arith/fold32_constant_time.hpp"
#include "arith/fold32_secp256k1.hpp"

namespace sv {

// Every operation takes any values below 2^256, and leaves one below 2^256.
template <class P>
struct Field32 {
  using Prime = P;
  using Word = u32;

  U256 value;

  SV_INLINE static Field32 from(const U256& number) { return {number}; }
  SV_INLINE static Field32 gather_vartime(const U256* table, u32 index) {
    return {load_streaming(table + index)};
  }

  SV_INLINE static Field32 select(bool mask, const Field32& a, const Field32& b) {
    if constexpr (is_constant_time<P>) {
      return {blend(all_ones_where(mask), a.value, b.value)};
    } else {
      Field32 chosen;
      SV_UNROLL
      for (int i = 0; i < 8; i++) chosen.value.limb[i] = mask ? a.value.limb[i] : b.value.limb[i];
      return chosen;
    }
  }

  SV_INLINE friend Field32 operator+(const Field32& a, const Field32& b) {
    return {Folding32<P>::add(a.value, b.value)};
  }
  SV_INLINE friend Field32 operator-(const Field32& a, const Field32& b) {
    return {Folding32<P>::subtract(a.value, b.value)};
  }
  SV_INLINE friend Field32 operator*(const Field32& a, const Field32& b) { return multiply(a, b); }
  SV_INLINE Field32 squared() const { return square(*this); }

  // An odd value first gets p added, which makes it even. The carry is shifted in at the top.
  SV_INLINE Field32 halved() const {
    const u32 odd = all_ones_where(is_odd(value));
    U256 even{{odd & low_half(-P::gap), odd & high_half(-P::gap), odd, odd, odd, odd, odd,
               odd >> (256 - P::bits)}};
    const u32 carry = add_limbs<8>(even.limb, value.limb);
    pop_low_bits(even, 1);
    even.limb[7] |= carry << 31;
    return {even};
  }

  SV_INLINE U256 canonical() const { return Folding32<P>::canonical(value); }

 private:
  SV_HOT Field32 multiply(const Field32& a, const Field32& b) {
    return {Folding32<P>::multiply(a.value, b.value)};
  }
  SV_HOT Field32 square(const Field32& a) { return {Folding32<P>::square(a.value)}; }
};

// Returns 1 / a, or zero for zero. This overload is chosen over the power in power.hpp, which is
// slower but takes a fixed time, and can serve several lanes at once.
template <class P>
requires(!is_constant_time<P>) SV_OUTLINE Field32<P> inverse(Field32<P> a) {
  return Divsteps<P>::invert_vartime(a);
}

}  // namespace sv

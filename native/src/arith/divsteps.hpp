// Inversion by the division steps of Bernstein and Yang (2019), from delta = 1/2. On a GPU it takes
// a fraction of a power's time, during which the rest of a block waits.
//
// It starts from f = p and g = a, and keeps f = d a and g = e a (mod p). Each step halves g, after
// making it even with f, and keeps gcd(f, g). So when g reaches 0, f is +-1 and the inverse is +-d.
#pragma once

#include "arith/field.hpp"

namespace sv {

template <class Prime>
class Divsteps {
 public:
  // Zero gives zero. It takes about 18 rounds, and stops when it is done: not in constant time.
  template <FieldElement F>
  SV_INLINE static F invert(const F& a) {
    Signed f = prime(), g = split(a.canonical()), d{}, e{{1}};
    i32 twice_delta = 1;
    SV_NO_UNROLL
    while (!is_zero(g)) {
      const Matrix steps = take_steps(twice_delta, f.limb[0], g.limb[0]);
      steps.apply(f, g);
      steps.apply(d, e);
    }
    const F result = join_limbs<F>(d);
    return F::select(f.limb[top] < 0, -result, result);
  }

 private:
  using i64 = std::int64_t;

  static constexpr int bits = 30;  // of a limb, and steps in a round
  static constexpr u32 mask = (1U << bits) - 1;
  static constexpr int top = 8;

  // 1 / gap, which is -1 / p, modulo 2^32. From three right bits, each Newton step doubles them.
  static constexpr u32 over_gap = [] {
    const auto gap = static_cast<u32>(Prime::gap);
    u32 inverse = gap;
    for (int i = 0; i < 4; i++) inverse *= 2 - gap * inverse;
    return inverse;
  }();

  // The top limb has the sign, and room for 2^15 p. A round lets d and e grow by at most p.
  struct Signed {
    i32 limb[top + 1];
  };

  // The number of_f f + of_g g, of which only the low bits are known. Signed, in two's complement.
  struct Row {
    u32 low_bits, of_f, of_g;

    // (of_f a + of_g b) / 2^30 (mod p), by adding the multiple of p that makes the division exact.
    // For f and g that is none. As |of_f| + |of_g| <= 2^30, the sums stay below 2^62.
    SV_INLINE Signed apply(const Signed& a, const Signed& b) const {
      const auto multiple =
          static_cast<i32>((of_f * a.limb[0] + of_g * b.limb[0]) * over_gap & mask);
      const Signed p = prime();
      Signed result;
      i64 sum = 0;
      SV_UNROLL
      for (int i = 0; i <= top; i++) {
        sum += i64{static_cast<i32>(of_f)} * a.limb[i] + i64{static_cast<i32>(of_g)} * b.limb[i] +
               i64{multiple} * p.limb[i];
        if (i > 0) result.limb[i - 1] = static_cast<i32>(sum & mask);
        sum >>= bits;
      }
      result.limb[top] = static_cast<i32>(sum);
      return result;
    }
  };

  struct Matrix {
    Row f, g;

    SV_INLINE void apply(Signed& a, Signed& b) const {
      const Signed next_a = f.apply(a, b);
      b = g.apply(a, b);
      a = next_a;
    }
  };

  // Thirty steps depend on thirty low bits alone. They double f in place of halving g.
  SV_INLINE static Matrix take_steps(i32& twice_delta, u32 low_f, u32 low_g) {
    Row f{low_f, 1, 0}, g{low_g, 0, 1};
    for (int step = 0; step < bits; step++) {
      const bool odd = (g.low_bits & 1U << step) != 0, swap = odd && twice_delta > 0;
      const u32 sign = swap ? ~0U : odd ? 1 : 0;
      const Row kept = swap ? g : f;
      g = {g.low_bits + sign * f.low_bits, g.of_f + sign * f.of_f, g.of_g + sign * f.of_g};
      f = {2 * kept.low_bits, 2 * kept.of_f, 2 * kept.of_g};
      twice_delta = 2 + (swap ? -twice_delta : twice_delta);
    }
    return {f, g};
  }

  // With negative limbs, so that most are zero.
  SV_INLINE static Signed prime() {
    Signed p{{-static_cast<i32>(Prime::gap & mask), -static_cast<i32>(Prime::gap >> bits)}};
    p.limb[top] = 1 << (Prime::bits - top * bits);
    return p;
  }

  SV_INLINE static bool is_zero(const Signed& a) {
    i32 any_bits = 0;
    SV_UNROLL
    for (int i = 0; i <= top; i++) any_bits |= a.limb[i];
    return any_bits == 0;
  }

  SV_INLINE static Signed split(U256 value) {
    Signed result;
    SV_UNROLL
    for (int i = 0; i <= top; i++) result.limb[i] = static_cast<i32>(pop_low_bits(value, bits));
    return result;
  }

  // What lies above 256 bits is worth `fold` each, and is raised by 2^15 to make it unsigned.
  template <FieldElement F>
  SV_INLINE static F join_limbs(const Signed& a) {
    U256 low;
    SV_UNROLL
    for (int i = 0; i < 8; i++) {
      low.limb[i] = static_cast<u32>(a.limb[i]) >> 2 * i | static_cast<u32>(a.limb[i + 1])
                                                               << (bits - 2 * i);
    }
    const u64 raised = ((a.limb[top] >> 16) + 0x8000) * Prime::fold, raise = 0x8000 * Prime::fold;
    return F::from(low) + F::from({{low_half(raised), high_half(raised)}}) -
           F::from({{low_half(raise), high_half(raise)}});
  }
};

}  // namespace sv

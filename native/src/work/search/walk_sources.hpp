// Candidates that lie a few steps either side of a centre, which is the point of a task's seed.
// Each costs a few field multiplications.
//
// The formulas are incomplete, but a centre comes from a hash of a fresh secret, so nobody can
// steer it onto an exceptional case. If one happened, it would spoil every task that shares its
// inversion, and their hits would fail the caller's check.
#pragma once

#include "curve/edwards25519_fixed_base.hpp"
#include "curve/secp256k1_fixed_base.hpp"
#include "work/search/step.hpp"

namespace sv {

template <class W>
struct WalkSource {
  using Walk = W;
  using Curve = typename Walk::Curve;

  // Calls visit(member, point) for members +-1 to +-span. Uses the first `span` slots.
  // Adding or subtracting an offset divides by the gap between its part[0] and the centre's, so all
  // the gaps are inverted together. curve/walks.hpp gives each curve's parts and formulas.
  template <int Unroll, class Worker, class Visit>
  SV_INLINE static void walk(const Worker& worker, const StepArguments& args, Visit visit) {
    using F = FieldOf<Worker, Curve>;
    const Projective<F> point = centre_point(worker, args);
    const WalkPoint<F> centre = Walk::prepare(point, worker.invert(Walk::denominator(point)));
    GroupInverter<F> inverter;
    // Each offset is read a round early, since one field multiplication is too short to hide a
    // load.
    U256 next_offset = load(args.offsets[0].part);
    SV_NO_UNROLL
    for (u32 i = 0; i < args.span; i++) {
      const F gap = constant<F>(next_offset) - centre.part[0];
      next_offset = load(args.offsets[minimum(i + 1, args.span - 1)].part);
      worker.save(i, inverter.absorb(gap));
    }
    inverter.invert(worker);
    inverter.scale(Walk::numerator(centre));
    SV_NO_UNROLL
    for (i32 i = args.span; i > 0; i--) {
      const WalkPoint<U256>& offset = args.offsets[i - 1];
      const F gap = constant<F>(load(offset.part)) - centre.part[0];
      const F inverse = inverter.release(worker.template restore<F>(i - 1), gap);
      Walk::template visit_pair<Unroll>(
          centre, offset, inverse,
          [&](bool minus, const auto& neighbour) { visit(minus ? -i : i, neighbour); });
    }
  }

 private:
  template <class Worker, class F = FieldOf<Worker, Curve>>
  SV_INLINE static Projective<F> centre_point(const Worker& worker, const StepArguments& args) {
    const auto seed = derive_seed(worker, args);
    Projective<F> point;
    if constexpr (std::is_same_v<Curve, Secp256k1>) {
      point = multiply_fixed_base_vartime<Worker>(args.table, from_big_endian(seed)).projective();
    } else {
      auto scalar = from_little_endian(seed);
      // A split key's offset is bits 3 to 198. Clamping sets bit 254 too, so the origin that is
      // added below is the share less 2^254 B.
      if (args.has_share) {
        scalar.limb[6] &= 0x7fU;
        scalar.limb[7] &= 0U;
      }
      point = multiply_clamped<Worker>(args.table, scalar);
    }
    return args.has_share ? Curve::add(point, to_projective(constant<F>(args.origin))) : point;
  }
};

inline constexpr u32 max_walk_span = 2048;

// The payload is the RFC 7748 public key.
struct WalkOnMontgomery : WalkSource<MontgomeryWalk> {
  static constexpr SourceCosts costs{
      .keys = 2, .slots = 1, .table_multiplications = 0, .max_span = max_walk_span};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    walk<2>(worker, args, [&](i32 member, const auto& point) {
      test_candidate<Scheme>(worker, args, to_little_endian(point.x.canonical()), member);
    });
  }
};

// The payload is the RFC 8032 public key without its sign.
struct WalkOnEdwards : WalkSource<EdwardsWalk> {
  static constexpr SourceCosts costs{.keys = 2,
                                     .slots = 1,
                                     .table_multiplications = 0,
                                     .max_span = max_walk_span,
                                     .bottlenecks = {.registers = true}};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    walk<2>(worker, args, [&](i32 member, const auto& y) {
      test_candidate<Scheme>(worker, args, encode_without_sign(y), member);
    });
  }
};

// What a scheme's payload depends on. Only that much of a point is computed.
enum class Reads { x, x_and_parity, x_and_y };

// Each point gives three x by the endomorphism, and each x two keys, with either y, unless
// the payload depends on x alone.
// The payload is x, or Scheme::payload(x, parity of y), or Scheme::payload(x, y).
template <Reads What>
struct WalkOnSecp256k1 : WalkSource<Secp256k1Walk> {
  static constexpr SourceCosts costs{
      .keys = What == Reads::x ? 6 : 12,
      .slots = 1,
      .table_multiplications = 0,
      .max_span = What == Reads::x ? 1024 : 512,
      .bottlenecks = {.registers = What != Reads::x_and_parity,
                      .instruction_cache = What != Reads::x,
                      .very_long_loop = What == Reads::x_and_parity}};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    using F = FieldOf<Worker, Curve>;
    walk<1>(worker, args, [&](i32 member, const auto& point) {
      // 1 + beta + beta^2 = 0, so each x is minus the sum of the two before it.
      F x = point.x, next_x = x * Secp256k1::beta<F>();
      if constexpr (What == Reads::x) {
        test_candidate<Scheme>(worker, args, to_big_endian(x.canonical()), member, 0);
        test_candidate<Scheme>(worker, args, to_big_endian(next_x.canonical()), member, 1);
        test_candidate<Scheme>(worker, args, to_big_endian((-(x + next_x)).canonical()), member, 2);
      } else {
        F y = What == Reads::x_and_y ? with_even_parity(point.y()) : x;  // Else y is not read.
        SV_NO_UNROLL
        for (u32 power = 0; power < 3; power++) {
          const auto x_bytes = to_big_endian(x.canonical());
          SV_NO_UNROLL
          for (u32 odd = 0; odd < 2; odd++) {
            if constexpr (What == Reads::x_and_y) {
              const auto payload = Scheme::payload(x_bytes, to_big_endian(y.canonical()));
              test_candidate<Scheme>(worker, args, payload, member, power + 3 * odd);
              y = -y;
            } else {
              test_candidate<Scheme>(worker, args, Scheme::payload(x_bytes, odd), member,
                                     power + 3 * odd);
              // Over so much code, a team would drift apart within a member.
              if constexpr (requires { Scheme::hashes_twice; }) Worker::regroup();
            }
          }
          const F after = -(x + next_x);
          x = next_x;
          next_x = after;
        }
      }
    });
  }
};

// Each point, with even y, is an internal key P. The payload is the x of P + Scheme::tweak(x) G.
struct TweakedWalk : WalkSource<Secp256k1Walk> {
  static constexpr SourceCosts costs{.keys = 2,
                                     .slots = 1 + 2 * slots_per_point,
                                     .table_multiplications = 2,
                                     .max_span = 64,
                                     .bottlenecks = {.instruction_cache = true}};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    using F = FieldOf<Worker, Curve>;
    // Keys 0 to span - 1 are members 1 to span, and the rest are members -1 to -span. Each waits in
    // the slots where its sum will go.
    const u32 span = args.span;
    walk<1>(worker, args, [&](i32 member, const auto& point) {
      const u32 slot = span + slots_per_point * (member > 0 ? member - 1 : span - member - 1);
      worker.save(slot, point.x);
      worker.save(slot + 1, with_even_parity(point.y()));
    });
    PointGroup<Worker, F> group(worker, span);
    SV_NO_UNROLL
    for (u32 k = 0; k < 2 * span; k++) {
      Worker::regroup();
      const u32 slot = span + slots_per_point * k;
      const auto tweak = Scheme::tweak(to_big_endian(worker.template restore<F>(slot).canonical()));
      const Xyzz<F> tweak_point =
          multiply_fixed_base_vartime<Worker>(args.table, from_big_endian(tweak));
      const Affine<F> key{worker.template restore<F>(slot), worker.template restore<F>(slot + 1)};
      group.push(k, (tweak_point + key).projective());
    }
    group.invert(2 * span);
    SV_NO_UNROLL
    for (u32 k = 2 * span; k-- > 0;) {
      test_candidate<Scheme>(worker, args, to_big_endian(group.pop(k).x.canonical()),
                             k < span ? k + 1 : span - k - 1);
    }
  }
};

}  // namespace sv

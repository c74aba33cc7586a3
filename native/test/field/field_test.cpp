// Each field type against the model, with no engine, so that nearly all run on any processor.
#include "ifma_model.hpp"
// The model of IFMA must come first.
#include "arith/field32.hpp"
#include "arith/field52x8.hpp"
#include "arith/field64.hpp"
#include "arith/power.hpp"
#include "cpu/cpu_features.hpp"
#include "field_cases.hpp"
#include "harness.hpp"

#ifdef __x86_64__
#include "arith/field64x8.hpp"
#endif

namespace sv::test {
namespace {

// The library's primes under names of this file's own. With the same names, the linker would keep
// one copy of each field function, and run this file's on the vector paths, or theirs here.
struct OwnSecp256k1 : PrimeSecp256k1 {};
struct Own25519 : Prime25519 {};

template <FieldElement F>
const Modulus& modulus = F::Prime::bits == 256 ? secp256k1_p : curve25519_p;

template <FieldElement F>
constexpr int lanes = lane_count<typename F::Word>;

template <FieldElement F>
using Numbers = std::array<Number, lanes<F>>;

template <FieldElement F>
F element_of(const Numbers<F>& numbers) {
  Uint256<typename F::Word> value{};
  for (int i = 0; i < lanes<F>; i++) set_lane(value, i, numbers[i].limbs());
  return F::from(value);
}

template <FieldElement F>
Numbers<F> numbers_of(const F& element) {
  const auto value = element.canonical();
  Numbers<F> numbers;
  for (int i = 0; i < lanes<F>; i++) numbers[i] = Number::of(lane(value, i));
  return numbers;
}

template <FieldElement F>
F apply(u32 operation, const F& a, const F& b) {
  if (operation == add) return a + b;
  if (operation == subtract) return a - b;
  if (operation == multiply) return a * b;
  return operation == square ? a.squared() : inverse(a);
}

template <FieldElement F>
void check_cases() {
  for (u32 operation = 0; operation < operation_count; operation++) {
    const std::vector<FieldCase>& cases = field_cases(modulus<F>, operation);
    for (std::size_t first = 0; first < cases.size(); first += lanes<F>) {
      const auto in_lane = [&](int i) { return cases[(first + i) % cases.size()]; };
      Numbers<F> a, b;
      for (int i = 0; i < lanes<F>; i++) {
        a[i] = in_lane(i).a;
        b[i] = in_lane(i).b;
      }
      const Numbers<F> results = numbers_of(apply(operation, element_of<F>(a), element_of<F>(b)));
      for (int i = 0; i < lanes<F>; i++) expect_result("field", operation, in_lane(i), results[i]);
    }
  }
}

// A case starts from a number below 2^256 in tidy limbs. A result may be wider, or leave a carry
// pending that only the next operation would lose. So here each result is the next operand.
template <FieldElement F>
void check_chains() {
  const Modulus& p = modulus<F>;
  std::mt19937_64 source(52);
  for (int chain = 0; chain < 1000 / lanes<F>; chain++) {
    Numbers<F> a, b;
    for (int i = 0; i < lanes<F>; i++) {
      a[i] = near_an_edge(p, source);
      b[i] = near_an_edge(p, source);
    }
    F x = element_of<F>(a), y = element_of<F>(b);
    for (int link = 0; link < 8; link++) {
      const u32 operation = source() % invert;
      for (int i = 0; i < lanes<F>; i++) a[i] = model_result(p, operation, a[i], b[i]);
      x = apply(operation, x, y);
      expect(numbers_of(x) == a, "chain " + std::to_string(chain));
      std::swap(a, b);
      std::swap(x, y);
    }
  }
}

// A sum may be wider than any number that `from` takes.
template <FieldElement F>
void check_halves() {
  const Modulus& p = modulus<F>;
  const Number half = p.invert(Number::small(2));
  std::mt19937_64 source(2);
  for (int round = 0; round < 2000 / lanes<F>; round++) {
    Numbers<F> a, b, half_of_a, half_of_sum;
    for (int i = 0; i < lanes<F>; i++) {
      a[i] = near_an_edge(p, source);
      b[i] = near_an_edge(p, source);
      half_of_a[i] = p.multiply(a[i], half);
      half_of_sum[i] = p.multiply(p.add(a[i], b[i]), half);
    }
    expect(numbers_of(element_of<F>(a).halved()) == half_of_a);
    const F halved_sum = (element_of<F>(a) + element_of<F>(b)).halved();
    expect(numbers_of(halved_sum * constant<F>(1)) == half_of_sum);
  }
}

template <FieldElement F>
void check_moves_between_lanes() {
  using Word = typename F::Word;
  constexpr u32 count = 5;
  std::mt19937_64 source(8);
  const auto random = [&] { return modulus<F>.reduce(Number::random(source)); };
  std::array<U256, count> table{};
  std::array<Numbers<F>, count> choices;
  std::array<F, count> elements{};
  for (int round = 0; round < 50; round++) {
    for (u32 c = 0; c < count; c++) {
      table[c] = random().limbs();
      for (Number& number : choices[c]) number = random();
      elements[c] = element_of<F>(choices[c]);
    }
    Word index{};
    Numbers<F> gathered, selected, picked;
    for (int i = 0; i < lanes<F>; i++) {
      const u32 c = source() % count;
      set_lane(index, i, c);
      gathered[i] = Number::of(table[c]);
      selected[i] = choices[c < 2 ? 0 : 1][i];
      picked[i] = choices[c][i];
    }
    expect(numbers_of(F::gather_vartime(table.data(), index)) == gathered);
    expect(numbers_of(F::select(index < 2U, elements[0], elements[1])) == selected);
    if constexpr (lanes < F >> 1)
      expect(numbers_of(F::pick_vartime(elements.data(), index)) == picked);
  }
}

template <FieldElement... F>
void check_fields() {
  (check_cases<F>(), ...);
  (check_chains<F>(), ...);
  (check_halves<F>(), ...);
  (check_moves_between_lanes<F>(), ...);
}

SV_TEST(the_model_obeys_fermat) {
  for (const Modulus& p : {secp256k1_p, secp256k1_n, curve25519_p}) {
    expect(p.power(Number::small(3), p.value() - Number::small(1)) == Number::small(1));
  }
}

SV_TEST(the_32_bit_limbs_agree_with_the_model) {
  check_fields<Field32<PrimeSecp256k1>, Field32<ConstantTime<PrimeSecp256k1>>,
               Field32<Prime25519>>();
}

SV_TEST(the_portable_64_bit_limbs_agree_with_the_model) {
  check_fields<Field64<OwnSecp256k1>, Field64<ConstantTime<OwnSecp256k1>>, Field64<Own25519>>();
}

SV_TEST(the_52_bit_limbs_agree_with_the_model) {
  check_fields<Field52x8<OwnSecp256k1>, Field52x8<ConstantTime<OwnSecp256k1>>,
               Field52x8<Own25519>>();
}

#ifdef __x86_64__
// This field is assembly, so it alone needs a processor that has its instructions.
SV_TEST(the_64_bit_limbs_on_adx_agree_with_the_model) {
  if (features_of_this_processor().avx2_path) {
    check_fields<Field64x8<OwnSecp256k1>, Field64x8<ConstantTime<OwnSecp256k1>>,
                 Field64x8<Own25519>>();
  }
}
#endif

}  // namespace
}  // namespace sv::test

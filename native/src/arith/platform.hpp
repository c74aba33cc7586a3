// The macros and types that let one source serve both nvcc and the host compiler. Under nvcc, all
// of it is device code.
//
//   SV_INLINE      always inlined
//   SV_INLINE_LAMBDA  the same, after the parameters of a lambda that the host might not inline
//   SV_OUTLINE     never inlined, which keeps large code from being repeated
//   SV_HOT         inlined on the GPU, where a call costs registers, and called on the host
//   SV_FLAT        inlined on the GPU; the host calls it, and inlines into it all that is not
//                  SV_OUTLINE
//   SV_TABLE       an array of constants that is indexed at run time
//   SV_SCATTERED_TABLE  the same, where a GPU's threads read different entries at once
//   SV_UNROLL      unrolls the next loop, so that its array indices become constants
//   SV_UNROLL_BY_FOUR  lets the GPU start the loads of four rounds of the next loop together
//   SV_NO_UNROLL   keeps the next loop as a loop on the GPU
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define SV_INLINE __device__ __forceinline__
#define SV_INLINE_LAMBDA
#define SV_OUTLINE static __device__ __noinline__
#define SV_HOT static __device__ __forceinline__
#define SV_FLAT SV_INLINE
#define SV_TABLE static __constant__ constexpr
#define SV_SCATTERED_TABLE static __device__ constexpr
#define SV_UNROLL _Pragma("unroll")
#define SV_UNROLL_BY_FOUR _Pragma("unroll 4")
#define SV_NO_UNROLL _Pragma("unroll 1")
#else
// The host compiles this code once for each instruction set. A function that is not inlined must be
// static or name its field type, or the linker could give the AVX-512 copy to every caller.
#define SV_INLINE [[gnu::always_inline]] inline
#define SV_INLINE_LAMBDA __attribute__((always_inline))
#define SV_OUTLINE [[gnu::noinline, maybe_unused]] static
#define SV_HOT SV_OUTLINE
#define SV_TABLE static constexpr
#define SV_SCATTERED_TABLE static constexpr
#ifdef SV_SANITIZED
#define SV_UNROLL  // A sanitizer's checks in every unrolled round take minutes to compile.
#define SV_FLAT [[gnu::noinline]]
#else
#define SV_UNROLL _Pragma("GCC unroll 80")
#define SV_FLAT [[gnu::noinline, gnu::flatten]]
#endif
#define SV_UNROLL_BY_FOUR
#define SV_NO_UNROLL
#endif

namespace sv {

using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;

}  // namespace sv

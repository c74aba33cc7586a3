// The list of kernels. Back ends compile every one, and know it by its id: its place here.
#pragma once

#include "work/batch/jobs.hpp"
#include "work/fill_table.hpp"
#include "work/joint/schnorr_terms.hpp"
#include "work/probe.hpp"
#include "work/search/schemes.hpp"

namespace sv {

template <class... Job, class... Scheme, class... ConstantTimeKernel>
auto list_kernels(std::tuple<Job...>, std::tuple<Scheme...>, std::tuple<ConstantTimeKernel...>)
    -> std::tuple<Probe, FillTable<Secp256k1>, FillTable<Edwards25519>, Job..., Search<Scheme>...,
                  ConstantTimeKernel..., SortSchnorrTerms, AddToBuckets, FoldBuckets>;

using Kernels = decltype(list_kernels(Jobs{}, Schemes{}, ConstantTimeKernels{}));
inline constexpr u32 kernel_count = std::tuple_size_v<Kernels>;

template <u32 Id>
using KernelAt = std::tuple_element_t<Id, Kernels>;

template <class Kernel, u32 Id = 0>
consteval u32 kernel_id() {
  if constexpr (std::is_same_v<Kernel, KernelAt<Id>>) {
    return Id;
  } else {
    return kernel_id<Kernel, Id + 1>();
  }
}

}  // namespace sv

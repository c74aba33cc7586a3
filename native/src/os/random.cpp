#ifdef _WIN32
#define _CRT_RAND_S  // This declares rand_s, and must come before any header.
#endif

#include "os/random.hpp"

#ifdef _WIN32
#include <algorithm>
#include <cstdlib>
#else
#include <sys/random.h>  // macOS declares getentropy here,
#include <unistd.h>      // and musl here.
#endif

namespace sv::os {

bool fill_with_random(std::span<std::uint32_t, 8> words) noexcept {
#ifdef _WIN32
  return std::ranges::all_of(words, [](std::uint32_t& word) { return rand_s(&word) == 0; });
#else
  return getentropy(words.data(), words.size_bytes()) == 0;
#endif
}

}  // namespace sv::os

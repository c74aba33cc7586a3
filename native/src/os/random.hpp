// The system's source of secret random numbers.
#pragma once

#include <cstdint>
#include <span>

namespace sv::os {

// Returns false if the system cannot give them.
[[nodiscard]] bool fill_with_random(std::span<std::uint32_t, 8> words) noexcept;

}  // namespace sv::os

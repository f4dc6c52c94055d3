#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <utility>

namespace assay::dataset {

/// Unlike `std::shuffle`, it gives the same order with every standard library.
inline void shuffle(std::span<std::uint32_t> items, std::mt19937_64& random) {
    for (std::size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[random() % left]);
    }
}

} // namespace assay::dataset

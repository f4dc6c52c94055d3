#pragma once

#include "assay/claim/value.hpp"

namespace assay {

/// Plain-text cells; the first row is the header.
using Table = std::vector<std::vector<std::string>>;

/// The distributions, functions and kernels of an instance, laid out to be checked by hand: one
/// row per point, and a column for each variable on those points. Tables of more than 64 rows or
/// 16 columns are left out.
std::vector<Table> tables_of(const Instance& values);

} // namespace assay

#pragma once

#include "assay/claim/module.hpp"

namespace assay {

/// The modules linked into this program: suite by suite, in the order of their sections.
const std::vector<Module>& built_in_modules();
bool is_built_in(const Claim& claim);

} // namespace assay

#pragma once

#include "assay/claim/entropy_problem.hpp"
#include "assay/language/typing/program.hpp"

#include <optional>

namespace assay::language {

/// The claim as a problem for the prover, if every conclusion is linear in the entropies of its
/// `rv`s and nothing in it could be undefined. Premises that are not linear are dropped. The
/// variables are the `rv`s in order or, past 32 of them, the groups that always occur together.
std::optional<EntropyProblem> linear_form(const Program& program);

} // namespace assay::language

#pragma once

#include "assay/language/runtime/object.hpp"
#include "assay/language/typing/program.hpp"

/// Evaluation before any case runs. What is undefined there is a `Mistake`, which points at the
/// smallest part at fault.
namespace assay::language {

/// The value of a term that depends on no declaration. Limits still throw `TooLarge`.
Object constant_value(TermRef term, const Program& program);

/// Looks, within a small budget, for constant parts that every case would find undefined.
void check_constants(const Program& program);

/// The claim's `example` lines.
std::vector<Instance> example_instances(const Program& program);

} // namespace assay::language

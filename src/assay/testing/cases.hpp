#pragma once

#include "assay/claim/run_case.hpp"

#include <rapidcheck.h>

namespace assay::testing {

/// The draws of one case, printed as RapidCheck shows a counterexample.
struct DrawnCase {
    Trace trace;
};
std::ostream& operator<<(std::ostream& out, const DrawnCase& drawn);

/// Cases of a claim, in all the shapes of assay's own search; sizes follow RapidCheck's. A case
/// shrinks one draw at a time, and later draws are fitted to it.
rc::Gen<DrawnCase> cases_of(Claim claim);

/// Runs the claim on those draws.
Outcome run_drawn(const Claim& claim, const DrawnCase& drawn, CaseRecord& record);

} // namespace assay::testing

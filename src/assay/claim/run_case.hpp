#pragma once

#include "assay/claim/case_record.hpp"
#include "assay/claim/claim.hpp"
#include "assay/number/work.hpp"

namespace assay {

/// What one case may take in a search (about 0.3 s), and where a single case matters (10 s).
inline constexpr Work searched_case_limit = 30'000'000;
inline constexpr Work single_case_limit = 1'000'000'000;

struct CaseOptions {
    enum class Method {
        /// The filter, then exact arithmetic where it is undecided or finds a fault.
        confirm_faults,
        /// The same, but a fault that the filter finds is believed. For steps of a search whose
        /// result is confirmed later.
        trust_filter,
        exact
    };

    Method method = Method::confirm_faults;
    Work limit = searched_case_limit;
    const Instance* fixed = nullptr;
};

/// Runs one case and fills in the record.
Outcome run_case(const Claim& claim, Source& source, CaseRecord& record,
                 const CaseOptions& options = {});

/// Runs the case that has exactly these values, without the filter. A missing or unknown name
/// makes it a misfit.
Outcome replay(const Claim& claim, const Instance& values, CaseRecord& record);

} // namespace assay

#pragma once

#include "assay/claim/claim.hpp"
#include "assay/prove/certificate.hpp"
#include "assay/search/evidence.hpp"

namespace assay {

/// Part `index` of `count`, counted from 1.
struct Shard {
    int index = 1;
    int count = 1;
};

/// What decides which cases a run tries.
struct Settings {
    std::uint64_t seed = 0;
    /// Both are per claim. With neither, the default budget applies.
    std::optional<std::int64_t> cases;
    std::optional<double> seconds;
    std::optional<Shard> shard;
};

struct ClaimResult {
    /// Owned by the catalogue that was checked.
    const Claim* claim = nullptr;
    Evidence evidence;
    /// Passed by the certificate checker.
    std::optional<Certificate> certificate;
    std::vector<std::string> remarks;
    bool interrupted = false;

    // Set by `judge`.
    Verdict verdict = Verdict::undecided;
    /// Why the verdict is `vacuous`, `undecided` or `undefined`.
    std::string reason;
    bool ok = false;

    /// The counterexample or the undefined case; null if there is neither.
    const Specimen* witness() const;
    std::optional<Rational> tightness() const;
    bool is_too_loose() const;
};

/// Gives the verdict that the evidence supports, and says whether it is the expected one. The
/// result of a shard is ok unless it has an unexpected witness.
void judge(ClaimResult& result, bool is_shard = false);

struct Run {
    Settings settings;
    std::vector<ClaimResult> results;

    bool interrupted() const;
    bool ok() const;
    const ClaimResult* find(std::string_view id) const;
};

} // namespace assay

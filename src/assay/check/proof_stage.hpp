#pragma once

#include "assay/check/result.hpp"

namespace assay {

/// The prover's part in checking one claim. It does nothing for a claim that is not linear.
class ProofStage {
public:
    /// Tries Shannon's inequalities, which is quick.
    explicit ProofStage(ClaimResult& result);

    /// Laws that the prover suspects of violating the claim.
    std::span<const Instance> hints() const { return hints_; }
    /// Tries the copy lemma, which is slow, unless the claim is settled or that has been tried.
    void try_harder();
    /// Adds what the prover learnt to the remarks of a claim that is still open.
    void remark() const;

private:
    bool is_open() const;

    ClaimResult& result_;
    std::vector<Instance> hints_;
    bool beyond_shannon_ = false;
    bool tried_harder_ = false;
    std::string limit_reached_;
};

} // namespace assay

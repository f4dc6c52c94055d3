#include "assay/check/proof_stage.hpp"

#include "assay/prove/prover.hpp"

#include <fmt/format.h>

namespace assay {

namespace {

Instance as_instance(const EntropyProblem& problem, const LawHint& hint) {
    const bool alone = problem.variables.size() == 1;
    Value::Entries masses;
    for (const auto& [values, mass] : hint.outcomes) {
        std::vector<Value> tuple;
        for (const int value : values) tuple.emplace_back(value);
        masses.emplace_back(alone ? tuple[0] : Value::sequence(tuple), mass);
    }
    const std::string names = fmt::format("{}", fmt::join(problem.variables, ", "));
    return {{alone ? names : "(" + names + ")", Value::distribution(std::move(masses))}};
}

} // namespace

ProofStage::ProofStage(ClaimResult& result) : result_(result) {
    const auto& problem = result.claim->linear;
    if (!problem) return;
    ProofResult proof = prove_by_shannon(*problem);
    result.certificate = std::move(proof.certificate);
    beyond_shannon_ = proof.beyond_shannon;
    limit_reached_ = std::move(proof.limit_reached);
    for (const LawHint& hint : proof.hints) hints_.push_back(as_instance(*problem, hint));
}

bool ProofStage::is_open() const { return !result_.certificate && result_.witness() == nullptr; }

void ProofStage::try_harder() {
    if (beyond_shannon_ && is_open() && !std::exchange(tried_harder_, true)) {
        result_.certificate = prove_with_copies(*result_.claim->linear);
    }
}

void ProofStage::remark() const {
    if (!is_open()) return;
    if (beyond_shannon_ && !result_.claim->linear->dropped_something) {
        result_.remarks.emplace_back("It does not follow from Shannon's inequalities.");
    }
    if (!limit_reached_.empty()) result_.remarks.push_back(limit_reached_);
}

} // namespace assay

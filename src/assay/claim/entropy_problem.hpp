#pragma once

#include "assay/number/rational.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

/// A set of random variables: bit i stands for the i-th variable of the problem.
using VariableSet = std::uint32_t;

/// constant + the sum of coefficient * H(set), in bits. No set is empty and no coefficient zero.
struct EntropyForm {
    std::map<VariableSet, Rational> coefficients;
    Rational constant;

    bool operator==(const EntropyForm&) const = default;
};

/// `form >= 0`, `form > 0` or `form = 0`.
struct EntropyStatement {
    enum class Kind { non_negative, positive, zero };

    EntropyForm form;
    Kind kind = Kind::non_negative;
    /// As the author wrote it, to name it in a proof.
    std::string text;
};

/// The part of a claim that is linear in the entropies of its random variables. The claim holds
/// for all finite alphabets if the premises imply every goal.
struct EntropyProblem {
    std::vector<std::string> variables;
    std::vector<EntropyStatement> premises;
    std::vector<EntropyStatement> goals;
    /// The claim has further premises or fixed alphabets. A proof may ignore them; a failure to
    /// find one then says nothing about the claim.
    bool dropped_something = false;
};

} // namespace assay

#pragma once

#include "assay/learning/learner.hpp"

namespace assay {

/// The law of a real number that takes finitely many values.
class NumberLaw {
public:
    struct Atom {
        Real value;
        Real mass;
    };

    /// The masses sum to 1. A value may repeat.
    explicit NumberLaw(std::vector<Atom> atoms) : atoms_(std::move(atoms)) {}

    const std::vector<Atom>& atoms() const { return atoms_; }
    Real mean() const;
    /// The probability of a value > t, and of one >= t.
    Real above(const Real& t) const;
    Real at_least(const Real& t) const;

private:
    std::vector<Atom> atoms_;
};

NumberLaw abs(const NumberLaw& law);

/// The law of the true error of A(S), for a sample S of m >= 1 examples.
NumberLaw error_law(const Learner& learner, const Distribution& examples, int m);
/// The law of its true error minus its empirical error: `abs(gap_law(A, D, m)).above(eps)`.
NumberLaw gap_law(const Learner& learner, const Distribution& examples, int m);

} // namespace assay

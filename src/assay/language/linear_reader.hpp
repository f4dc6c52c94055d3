#pragma once

#include "assay/claim/entropy_problem.hpp"
#include "assay/language/typing/program.hpp"

#include <functional>

namespace assay::language {

/// Thrown for a term that is not linear in entropies, or not known to be.
struct NotLinear {};

/// Reads terms as statements about entropies. Whatever it accepts is defined in every case.
class LinearReader {
public:
    /// Turns a group of random variables, given by their slots, into a set of the problem's.
    using Grouping = std::function<VariableSet(const Slots&)>;

    LinearReader(const Program& program, Grouping grouping)
        : program_(program), grouping_(std::move(grouping)) {}

    /// Statements that hold together exactly when the condition does.
    std::vector<EntropyStatement> statements(TermRef condition);
    /// Whether the term is a linear quantity, a condition on such, or a group of variables.
    bool accepts(TermRef term);

private:
    struct Quantity {
        std::vector<InformationTerm> terms;
        Rational constant;

        void add(const Rational& weight, const Quantity& other);
    };

    Quantity quantity(TermRef term);
    Quantity information(std::vector<VariableSet> groups, VariableSet given);
    std::vector<EntropyStatement> structure(TermRef term);
    static EntropyStatement statement(Quantity quantity, EntropyStatement::Kind kind,
                                      std::string text);

    std::vector<VariableSet> argument_sets(TermRef average);
    VariableSet variable_set(TermRef term);
    void collect_variables(TermRef term, Slots& slots);

    // What is known before any case runs: numbers, sets of numbers, and loops over them.
    Rational number(TermRef term);
    std::set<Rational> numbers(TermRef set);
    bool passes(TermRef filter);
    void repeat(TermRef term, std::size_t loop, const std::function<void()>& body);

    const Program& program_;
    Grouping grouping_;
    std::map<Slot, Rational> counters_;
};

} // namespace assay::language

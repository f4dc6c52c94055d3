#pragma once

#include "assay/language/syntax.hpp"
#include "assay/language/typing/type.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <span>

/// A claim after its names and types have been checked. Every name has become a slot and every
/// `let` has been put in, so equal subexpressions are one shared term.
namespace assay::language {

enum class Op {
    // clang-format off
    constant, infinity, slot, conditional,
    // Numbers.
    negate, add, subtract, multiply, divide, modulo, power, bitwise_xor,
    abs, sqrt, exp, ln, log2, floor, ceil, binom, least, greatest,
    // Conditions. `compare` is for numbers and `same` for other values.
    compare, same, member, logical_not, logical_and, logical_or, implies,
    // Sets, sequences and tables.
    range, set, set_product, set_power, difference, set_union, intersection, subsets, size,
    sequence, index, select, unpack, table, apply,
    // These run their `loops` over operands[0]. The last four have the key in operands[1].
    sum, product, mean, minimum, maximum, all, any, collect_sequence, collect_set,
    argmin, argmax, collect_weights, collect_masses,
    // Distributions.
    uniform, bernoulli, binomial, pmf, weights, mass_table, law_product, law_power, mix, support,
    mass, event_mass, entropy, kl, renyi, total_variation, h2, kl2,
    // These average over their `loops`, or with none over the claim's random variables. The
    // operands are the event that is given, the variables after `|`, and then the arguments.
    probability, expectation, law, information, independent, markov,
    // Learning.
    thresholds, points, vc, labelled, true_error, empirical_error, generic, generic_information,
    privacy,
    // clang-format on
};

inline bool averages(Op op) { return op >= Op::probability && op <= Op::markov; }

/// Where a value is kept while a case runs.
using Slot = int;
/// Sorted.
using Slots = std::vector<Slot>;

enum class SlotKind {
    parameter,
    random_variable,
    /// Bound by `for x in A`.
    element,
    /// The same, where A is a random sequence.
    random_item,
    /// Bound by `for x ~ P`.
    sample,
};

struct Term;
using TermRef = const Term*;

struct Loop {
    Clause::Kind kind = Clause::Kind::element;
    /// A filter has none.
    Slot slot = -1;
    TermRef source = nullptr;
};

struct Term {
    Op op = Op::constant;
    Type type;
    std::vector<TermRef> operands;
    std::vector<Loop> loops;
    Rational number;
    Slot slot = -1;
    Operator relation = Operator::equal;
    /// Where it first occurs.
    std::string_view text;

    /// The slots that its value depends on.
    Slots free;
    /// For an average over the claim's random variables: those it mentions, and their ancestors.
    Slots variables;
    int height = 1;
    /// Every number in it is a fraction, whatever its slots hold. False proves nothing.
    bool is_rational = true;

    /// The free slots that change while a case runs.
    Slots varying;
    /// Where its last value is kept, if it is shared or stays the same through a loop.
    int memo = -1;
    /// It is costly and depends on one slot, so values are kept for each value of that slot.
    bool is_tabulated = false;

    TermRef given() const { return operands[0]; }
    TermRef conditions() const { return operands[1]; }
    std::span<const TermRef> arguments() const { return std::span(operands).subspan(2); }
};

/// One name that the claim quantifies over. Those of kind `variable` stand for the joint law of
/// all the `rv`s, and a claim has at most one.
struct Declaration {
    Statement::Kind kind = Statement::Kind::set;
    const Statement* statement = nullptr;
    Name name;
    Slot slot = -1;
    Type type;
    TermRef set = nullptr;
    TermRef codomain = nullptr;
    /// A missing end is infinite.
    TermRef low = nullptr;
    TermRef high = nullptr;
    bool low_open = false;
    bool high_open = false;
};

struct RandomVariable {
    Name name;
    Slot slot = -1;
    Type type;
    /// For a draw. An `rv` has none.
    TermRef law = nullptr;
    /// For `rv X in A`.
    TermRef alphabet = nullptr;
};

struct Premise {
    TermRef condition = nullptr;
    /// How many declarations must be drawn before it is due.
    std::size_t position = 0;
};

struct ExampleValue {
    /// Several for the law of the `rv`s.
    std::vector<Name> names;
    std::size_t declaration = 0;
    TermRef value = nullptr;
    std::string_view text;
};

struct Program {
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    std::deque<Term> terms;
    std::vector<SlotKind> slots;
    std::vector<Declaration> declarations;
    /// The `rv`s, then the draws.
    std::vector<RandomVariable> variables;
    std::vector<Premise> premises;
    std::vector<TermRef> conclusions;
    std::vector<std::vector<ExampleValue>> examples;

    /// The values of the `let`s without parameters.
    std::vector<TermRef> definitions;
    TermRef least_tightness = nullptr;
    bool in_nats = false;
    /// The slot of the joint law of the `rv`s, if there are any.
    Slot joint_law = -1;
    int memo_count = 0;

    /// For typesetting: the names that mean a built-in, and what kind of value an expression has.
    std::set<const Expr*> built_in_names;
    std::map<const Expr*, Type::Kind> kinds;

    bool mentions(TermRef term, SlotKind kind) const {
        return std::ranges::any_of(term->free, [&](Slot slot) { return slots[slot] == kind; });
    }
    bool is_random(TermRef term) const { return mentions(term, SlotKind::random_variable); }
    const RandomVariable& variable_in(Slot slot) const {
        return *std::ranges::find(variables, slot, &RandomVariable::slot);
    }
};

/// Both throw `Mistake`. The program points into the syntax tree, which must outlive it.
void check_claim(const Script& script, std::string_view whole, Program& program);
TermRef check_expression(const Expr& expression, Program& program);

} // namespace assay::language

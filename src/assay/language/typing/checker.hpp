#pragma once

#include "assay/language/parser.hpp"
#include "assay/language/typing/program.hpp"

#include <span>
#include <tuple>

namespace assay::language {

inline constexpr int max_names = 500;
/// These three apply after every `let` has been put in.
inline constexpr int max_expressions = 1'000'000;
inline constexpr int max_term_height = 1000;
inline constexpr std::size_t max_type_size = 500;

struct Binding;
/// The innermost binding, which links to those outside it.
using Scope = const Binding*;

/// What an expression stands for: a value, or something that can only be called.
struct Meaning {
    enum class Kind { value, definition, built_in, generic_learner };

    Kind kind = Kind::value;
    /// The value, or the generic learner's class.
    TermRef term = nullptr;
    /// A `let` with parameters, and the names that it sees.
    const Statement* definition = nullptr;
    Scope scope = nullptr;
    std::string_view built_in;
    /// The expression, for messages.
    std::string_view text;
};

struct Binding {
    std::string name;
    Meaning meaning;
    Scope outer = nullptr;
};

/// Resolves names, checks types and builds the terms of a `Program`.
class Checker {
public:
    explicit Checker(Program& program) : program_(program) {}

    // check_statements.cpp
    void claim(const Script& script, std::string_view whole);

    // check_expressions.cpp
    TermRef value(const Expr& expr, Scope scope);

    // terms.cpp
    /// Decides which terms are remembered, once all have been built.
    void choose_memos();

private:
    using Meanings = std::span<const Meaning>;

    // terms.cpp
    TermRef add(Term term);
    TermRef make(Op op, Type type, std::vector<TermRef> operands, std::string_view text);
    TermRef constant(const Rational& number, std::string_view text);
    TermRef truth(bool holds, std::string_view text);
    TermRef read(Slot slot, Type type, std::string_view text);
    TermRef tuple_of(std::vector<TermRef> items, std::string_view text);
    TermRef item_of(TermRef sequence, std::size_t position, std::string_view text);
    Slot new_slot(SlotKind kind);
    void average_over_claim(Term& term) const;

    // names.cpp
    Scope bind(const Name& name, Meaning meaning, Scope scope);
    Scope bind_pattern(const std::vector<Name>& names, TermRef whole, Scope scope);
    static const Meaning* find(std::string_view name, Scope scope);
    Meaning look_up(const Expr& name, Scope scope);
    void check_names(const Expr& expr, Scope scope);
    static void require_distinct(const std::vector<Name>& names);

    // requirements.cpp: each returns the term, or explains why it is not what is needed
    [[noreturn]] static void mismatch(const Meaning& found, std::string_view wanted,
                                      std::string hint = {});
    static TermRef as_value(const Meaning& meaning);
    static TermRef as_number(const Meaning& meaning);
    static TermRef as_condition(const Meaning& meaning);
    static TermRef as_set(const Meaning& meaning);
    TermRef as_distribution(const Meaning& meaning) const;
    static Type element_type(const Meaning& collection);
    static Type common_type(Meanings values);

    // check_expressions.cpp
    Meaning meaning(const Expr& expr, Scope scope);
    Meaning meaning_by_kind(const Expr& expr, Scope scope);
    std::vector<Meaning> meanings(const std::vector<Expr>& exprs, Scope scope);
    std::vector<Meaning> plain_arguments(const Expr& expr, Scope scope);
    TermRef binary(const Expr& expr, Scope scope);
    TermRef product(const Expr& expr, const Meaning& left, const Meaning& right);
    TermRef comparison(const Expr& expr, Scope scope);
    TermRef membership(const Meaning& item, const Expr& right, const Meaning& collection);
    TermRef collection(const Expr& expr, Scope scope);
    TermRef table(const Expr& expr, Scope scope);

    // check_calls.cpp
    Meaning call(const Expr& expr, Scope scope);
    TermRef index(const Expr& expr, Scope scope);
    Meaning apply(const Meaning& callee, Meanings arguments, std::string_view text);
    Meaning put_in(const Meaning& callee, Meanings arguments, std::string_view text);
    TermRef apply_value(const Meaning& callee, const Meaning& argument, std::string_view text);
    Meaning as_one(Meanings arguments, std::string_view text);

    // check_built_ins.cpp
    static const std::vector<std::string>& built_ins();
    Meaning built_in(std::string_view name, Meanings arguments, std::string_view text);
    TermRef by_signature(std::string_view name, Meanings arguments, std::string_view text);
    TermRef divergence(std::string_view name, const Expr& expr, Scope scope);
    TermRef push(Meanings arguments, std::string_view text);
    TermRef learner_information(Meanings arguments, std::string_view text);
    TermRef error_rate(Meanings arguments, std::string_view text);

    // check_loops.cpp
    struct Loops {
        std::vector<Loop> loops;
        /// The values that are bound, and the scope with their names.
        std::vector<TermRef> bound;
        Scope scope = nullptr;
    };
    Loops loops_of(const std::vector<Clause>& clauses, Clause::Kind kind, Scope scope);
    Meaning add_loop(Loops& loops, Clause::Kind kind, const Meaning& source);
    static std::optional<Op> fold_named(std::string_view name);
    TermRef comprehension(Op op, const Expr& expr, Scope scope);
    TermRef fold(Op op, Loops loops, const Meaning& body, std::string_view text);
    TermRef average(std::string_view name, const Expr& expr, Scope scope);
    TermRef event_given(std::string_view name, const Arguments& arguments, Scope scope,
                        std::string_view text);
    TermRef group_of(std::span<const Expr> items, const Loops& loops, std::string_view text);
    TermRef average_of(Op op, Type type, std::vector<Loop> loops, std::vector<TermRef> arguments,
                       std::string_view text, TermRef given = nullptr,
                       TermRef conditions = nullptr);

    // check_statements.cpp
    void statement(const Statement& statement);
    void introduce(const Name& name, Meaning meaning);
    void declare(const Statement& statement);
    void declare_variables(const Statement& statement);
    void draw(const Statement& statement);
    void define(const Statement& statement);
    void example(const Statement& statement);
    TermRef fixed(const Meaning& meaning, TermRef term) const;
    TermRef domain(const Expr& expr);
    TermRef assertion(const Statement& statement);

    Program& program_;
    Scope scope_ = nullptr;
    std::deque<Binding> bindings_;
    using TermKey = std::tuple<Op, Type::Kind, std::vector<TermRef>, Rational, Slot, Operator>;
    std::map<TermKey, TermRef> known_terms_;
    /// The last statement that declares an `rv`, until it is reached.
    const Statement* last_rv_ = nullptr;
    int names_ = 0;
    int expressions_ = 0;
    int depth_ = 0;
};

inline Meaning meaning_of(TermRef term, std::string_view text) {
    return {.term = term, .text = text};
}

/// The text in backticks, shortened if it is long.
std::string quote(std::string_view text);

} // namespace assay::language

// Two tables for a part of a hand, built on demand by any thread: the values that it makes, and
// the values that it needs, which are those that it could turn into the target.
#pragma once

#include <optional>

#include "parts.hpp"
#include "residues.hpp"

// The part reaches the target whatever the other cards come to, by multiplying them by zero.
struct Swallowed {
    int part;
};

struct AnyResidue {
    bool operator()(u64) const { return true; }
};

class Tables {
public:
    Tables(const Hand& hand, Rules rules, Watch& watch)
        : hand_(hand), rules_(rules), watch_(watch) {}

    void aim(Ratio target) {
        target_ = target;
        needs_.clear();
    }
    void open(int most_made, int most_needed) {
        makes_.open(hand_, most_made);
        needs_.open(hand_, most_needed);
    }
    void clear() {
        makes_.clear();
        needs_.clear();
    }

    const Table& makes(int part) {
        return built(makes_[part], [&](Table& table) {
            if (shape().size(part) == 1) table.add(value_of(hand_.last_card(part)), watch_);
            each_made(part, [&](const Value& value, const Way&) { table.add(value, watch_); });
        });
    }

    const Table& needs(int part) {
        const Table& table = built(needs_[part], [&](Table& table) {
            if (!part && rules_.allows(target_)) table.add(value_of(target_), watch_);
            each_needed(part, [&](const Value& value, const Way&) { table.add(value, watch_); });
            table.swallows = zeros_in(part).has_value();
        });
        if (table.swallows) throw Swallowed{part};
        return table;
    }

    bool can_swallow(const Table& needed, const Table& made) const {
        return (rules_.has(MUL) || rules_.has(DIV)) && needed.find(0) && made.find(0);
    }

    // Where a value came from: it is an outcome of x and y, which belong to these parts.
    struct Way {
        int x_part, y_part;
        const Value *x, *y;
        Move move;
    };

    // Values whose residue is not `wanted` are skipped before any exact arithmetic.
    template <class Filter = AnyResidue>
    void each_made(int part, auto&& visit, Filter wanted = {}) {
        for (auto [small, large] : shape().splits(part))
            each_outcome(small, makes(small), large, makes(large), FORWARD, visit, wanted);
    }

    // No table remembers how it was made. To work that out again costs little, and saves memory.
    Program making(int part, const Value& value) {
        if (shape().size(part) == 1) return {shape().parts[part].last_card};
        Way way{};
        each_made(part, [&](const Value& v, const Way& w) {
            way = v.residue == value.residue ? w : way;
        });
        return joined(way.move, making(way.x_part, *way.x), making(way.y_part, *way.y));
    }

    // The solution, given a program for one of the part's needs.
    Program finishing(int part, const Value& need, Program inner) {
        if (!part) return inner;
        Way way{};
        each_needed(
            part, [&](const Value& v, const Way& w) { way = v.residue == need.residue ? w : way; });
        return finishing(way.x_part, *way.x, joined(way.move, making(way.y_part, *way.y), inner));
    }

    Program swallowing(int part) {
        const auto [outer, zero] = *zeros_in(part);
        const Move move{rules_.has(MUL) ? MUL : DIV, false};
        const auto [value, rest] = anything(shape().whole() - part);
        if (move.op == DIV && !value.n) throw Declined{};
        return finishing(outer, Value{}, joined(move, making(zero, Value{}), rest));
    }

private:
    const Hand& hand_;
    const Rules rules_;
    Watch& watch_;
    Ratio target_{0, 1};
    Shelf<Table> makes_, needs_;

    const Shape& shape() const { return *hand_.shape; }

    Table& built(Table& table, auto&& fill) {
        if (table.ready) return table;
        // A table waits only for tables of fewer cards, so the locks cannot form a cycle.
        const std::lock_guard lock(table.building);
        if (!table.ready) {
            fill(table);
            table.finish(watch_);
        }
        return table;
    }

    // Each way to cut a part into an outer piece, which may be empty, and an operand.
    void each_cut(int part, auto&& visit) {
        if (part) visit(0, part);
        for (auto [small, large] : shape().splits(part)) {
            visit(small, large);
            if (small != large) visit(large, small);
        }
    }

    void each_needed(int part, auto&& visit) {
        each_cut(part, [&](int outer, int operand) {
            each_outcome(outer, needs(outer), operand, makes(operand), BACKWARD, visit,
                         AnyResidue{});
        });
    }

    std::optional<std::pair<int, int>> zeros_in(int part) {
        std::optional<std::pair<int, int>> found;
        each_cut(part, [&](int outer, int operand) {
            if (can_swallow(needs(outer), makes(operand))) found = {outer, operand};
        });
        return found;
    }

    void each_outcome(int x_part, const Table& xs, int y_part, const Table& ys, const Move* moves,
                      auto&& visit, auto wanted) {
        for (const Value& x : xs.values) {
            watch_.worked(ys.values.size());
            for (const Value& y : ys.values) {
                const auto residues = outcome_residues(x, y);
#pragma GCC unroll 6
                for (int i = 0; i < 6; ++i)
                    if (wanted(residues[i]) && rules_.has(moves[i].op) &&
                        (moves == FORWARD || is_undoable(i, y.n)))
                        if (const auto step = legal(outcome(i, x, y)))
                            visit(Value{residues[i], 0, step->n, step->d},
                                  Way{x_part, y_part, &x, &y, moves[i]});
            }
        }
    }

    std::optional<Ratio> legal(WideRatio wide) const {
        if (!wide.d || !rules_.allows_sign((wide.n > 0) - (wide.n < 0))) return {};
        if (!wide.fits()) throw Declined{};
        const i64 n = i64(wide.n), d = i64(wide.d);
        if (rules_.fractions || d == 1) return Ratio{n, d};
        if (n % d) return {};
        return Ratio{n / d, 1};
    }

    // Any legal tree, found greedily.
    std::pair<Value, Program> anything(int part) {
        const Value card = value_of(hand_.last_card(part));
        const Program leaf{shape().parts[part].last_card};
        if (shape().size(part) == 1) return {card, leaf};
        const auto [value, rest] = anything(shape().parts[part].without_last);
        for (int i = 0; i < 6; ++i)
            if (rules_.has(FORWARD[i].op))
                if (const auto step = legal(outcome(i, value, card)))
                    return {value_of(*step), joined(FORWARD[i], rest, leaf)};
        throw Declined{};
    }
};

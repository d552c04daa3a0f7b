// All solutions at once: a node for each value of a part that some solution passes through, with
// each last step that makes it. The search goes backwards from the target, as in search/tables.py.
#pragma once

#include <utility>

#include "index.hpp"
#include "tables.hpp"

class Graph {
public:
    struct Node {
        Ratio value;
        int part;
        bool operator==(const Node&) const = default;
        u64 hash() const { return scrambled(scrambled(u64(value.n)) + u64(value.d)) + u64(part); }
    };
    // A sum or product comes in one of its two orders.
    struct Way {
        Op op;
        int left, right;
        auto operator<=>(const Way&) const = default;
    };

    // A node comes after those that it is made from.
    std::vector<Node> nodes;
    std::vector<std::vector<Way>> ways;  // of each node; a card has none
    std::vector<int> roots;              // a node for each choice of cards that makes the target

    Graph(const Hand& hand, Ratio target, Rules rules, Watch& watch) {
        Search search(*this, hand, target, rules, watch);
        for (int part = hand.shape->first_usable(rules); part <= hand.shape->whole(); ++part)
            if (const int root = search.node(part, target); root != NONE) roots.push_back(root);
    }

private:
    class Search {
    public:
        Search(Graph& graph, const Hand& hand, Ratio target, Rules rules, Watch& watch)
            : graph_(graph), hand_(hand), shape_(*hand.shape), rules_(rules), watch_(watch),
              tables_(hand, rules, watch), searched_(watch, sizeof(int)) {
            // This rules out overflow in the nodes, and in whatever is worked out from them.
            joint_height(hand.height(shape_.whole()), target.height());
            for (int part = 0; part <= shape_.whole(); ++part)
                heights_.push_back(hand.height(part));
            tables_.open(hand.size(), 0);
        }

        // NONE if the part cannot make the value.
        int node(int part, Ratio value) {
            const bool is_card = shape_.size(part) == 1;
            if (is_card ? value != hand_.last_card(part) : !rules_.allows(value)) return NONE;
            if (value.height() > heights_[part]) return NONE;
            const auto [number, is_new] = searched_.add({value, part});
            if (!is_new) return found_[number];
            found_.push_back(NONE);
            auto ways = last_steps(part, value);
            if (ways.empty() && !is_card) return NONE;
            watch_.allocated(i64(2 * (sizeof(Node) + sizeof(ways)) + ways.size() * sizeof(Way)));
            graph_.nodes.push_back({value, part});
            graph_.ways.emplace_back(ways.begin(), ways.end());
            return found_[number] = int(graph_.nodes.size()) - 1;
        }

    private:
        Graph& graph_;
        const Hand& hand_;
        const Shape& shape_;
        const Rules rules_;
        Watch& watch_;
        Tables tables_;
        Index<Node> searched_;
        std::vector<int> found_;  // the node of each value that was searched for
        std::vector<i64> heights_;

        // A step backwards counts some cards twice, so its terms may not fit until they are reduced.
        int node_of_outcome(int part, WideRatio value) {
            auto& [n, d] = value;
            if (!d) return NONE;
            if (!value.fits()) {
                i128 common = n < 0 ? -n : n;
                for (i128 rest = d; rest;) common = std::exchange(rest, common % rest);
                n /= common, d /= common;
            }
            return value.fits() ? node(part, reduced(i64(n), i64(d))) : NONE;
        }

        std::vector<Way> last_steps(int part, Ratio value) {
            std::vector<Way> ways;
            if (shape_.size(part) == 1) return ways;
            const auto add = [&](Move move, int a, int b) {
                if (move.swapped || (commutes(move.op) && b < a)) std::swap(a, b);
                ways.push_back({move.op, a, b});
            };
            const Value wanted = value_with_inverse(value);
            for (auto [small, large] : shape_.splits(part)) {
                const Table& known = tables_.makes(small);
                const bool is_tabled = 2 * shape_.size(large) <= hand_.size() + 1;
                const Table* table = is_tabled ? &tables_.makes(large) : nullptr;
                watch_.worked(known.values.size());
                for (const Value& a : known.values) {
                    const auto residues = outcome_residues(wanted, a);
#pragma GCC unroll 6
                    for (int i = 0; i < 6; ++i) {
                        if (table && !table->may_hold(residues[i])) continue;
                        if (table && !table->find(residues[i])) continue;
                        if (!is_undoable(i, a.n) || !rules_.has(BACKWARD[i].op)) continue;
                        const int b = node_of_outcome(large, outcome(i, wanted, a));
                        if (b != NONE) add(BACKWARD[i], node(small, reduced(a.n, a.d)), b);
                    }
                    if (wanted.n || a.n || !(rules_.has(MUL) || rules_.has(DIV))) continue;
                    const int zero = node(small, {0, 1});
                    for (const Value& b : tables_.makes(large).values) {  // zero swallows anything
                        const int other = node(large, reduced(b.n, b.d));
                        if (rules_.has(MUL)) add({MUL, false}, zero, other);
                        if (rules_.has(DIV) && b.n) add({DIV, false}, zero, other);
                    }
                }
            }
            // Two equal parts give each step twice.
            std::sort(ways.begin(), ways.end());
            ways.erase(std::unique(ways.begin(), ways.end()), ways.end());
            return ways;
        }
    };
};

// One solution of each class, handed over a few at a time, with each subtree sent only once.
#pragma once

#include "ranking.hpp"

constexpr i64 BYTES_IN_PYTHON = 150;  // of a step and its value

class Listing {
public:
    // Trees are numbered as they are sent, after the numbers of the hand.
    struct Batch {
        std::vector<std::array<int, 3>> steps;  // the operator, the left tree and the right tree
        std::vector<int> solutions;
    };

    // `places` says where each of the hand's distinct cards stands among its numbers.
    Listing(const Hand& hand, const Graph& graph, Sameness& sameness, std::vector<int> places,
            Watch& watch)
        : hand_(hand), sameness_(sameness), watch_(watch), ranking_(hand, graph, sameness, watch),
          keys_(watch, 0), numbers_(std::move(places)), sent_(hand.size()) {}

    // The class of this solution is left out of the list.
    void skip(const Program& solution) {
        std::vector<Named> stack;
        for (int code : solution) {
            if (code >= 0) {
                stack.push_back({ranking_.trees[code].name, hand_.cards[code]});
                continue;
            }
            const Named right = stack.back(), left = stack[stack.size() - 2];
            const Ratio value = applied(Op(~code), left.value, right.value);
            stack.pop_back();
            stack.back() = {sameness_.step(Op(~code), left, right, value), value};
        }
        is_new(stack.back().name);
    }

    // Looks at so many more solutions, which may all be of known classes. Nothing after the last.
    std::optional<Batch> more(int count) {
        Batch batch;
        for (int looked = 0; looked < count; ++looked) {
            const int solution = ranking_.next_solution();
            if (solution == NONE && !looked) return {};
            if (solution == NONE) break;
            if (is_new(ranking_.trees[solution].name))
                batch.solutions.push_back(sent(solution, batch));
        }
        watch_.allocated(i64(batch.steps.size()) * BYTES_IN_PYTHON);
        return batch;
    }

private:
    struct Key {
        int key;
        bool operator==(const Key&) const = default;
        u64 hash() const { return u64(key); }
    };

    const Hand& hand_;
    Sameness& sameness_;
    Watch& watch_;
    Ranking ranking_;
    Index<Key> keys_;
    std::vector<int> numbers_;  // of the trees that were sent
    int sent_;

    bool is_new(int name) { return keys_.add({sameness_.key(name)}).second; }

    int sent(int tree, Batch& batch) {
        numbers_.resize(ranking_.trees.size(), NONE);
        if (numbers_[tree] != NONE) return numbers_[tree];
        const Top& top = ranking_.trees[tree];
        batch.steps.push_back({~top.code, sent(top.left, batch), sent(top.right, batch)});
        return numbers_[tree] = sent_++;
    }
};

// The solutions in a graph, the simplest first, made on demand. It mirrors search/ranking.py.
#pragma once

#include "graph.hpp"
#include "sameness.hpp"

class Ranking {
public:
    // The first trees are the hand's distinct cards.
    struct Tree : Top {
        Ratio value;
        int name, stream;
        int next = NONE;  // in its stream, once that is known
    };
    std::vector<Tree> trees;

    Ranking(const Hand& hand, const Graph& graph, Sameness& sameness, Watch& watch)
        : shape_(*hand.shape), graph_(graph), sameness_(sameness), watch_(watch),
          seen_(watch, sizeof(Tree)) {
        for (int card = 0; card < int(hand.cards.size()); ++card) {
            const Ratio value = hand.cards[card];
            trees.push_back({{0, card, NONE, NONE}, value, sameness.card(card, value), NONE});
        }
        watch.allocated(i64(2 * graph.nodes.size() * sizeof(Stream)));
        streams_.resize(2 * graph.nodes.size());
        for (int node = 0; node < int(graph.nodes.size()); ++node) start(node);
        for (int root : graph.roots)
            for (int stream : {2 * root, 2 * root + 1})
                if (streams_[stream].first != NONE) waiting_.push_back(streams_[stream].first);
    }

    // NONE after the last. Those with fewer cards come first.
    int next_solution() {
        if (waiting_.empty()) return NONE;
        const auto best = std::min_element(waiting_.begin(), waiting_.end(), [&](int a, int b) {
            const int more = cards_in(a) - cards_in(b);
            return more ? more < 0 : is_simpler(trees, trees[a], trees[b]);
        });
        const int solution = *best;
        if ((*best = after(solution)) == NONE) waiting_.erase(best);
        return solution;
    }

private:
    // Brackets depend on the top operator, so stream 2 * node has a node's sums, or its card, and
    // the next stream has its products.
    struct Stream {
        std::vector<Top> heap;
        int first = NONE;
    };
    struct Seen {
        int stream, name;
        bool operator==(const Seen&) const = default;
        u64 hash() const { return scrambled(u64(stream)) + u64(name); }
    };

    const Shape& shape_;
    const Graph& graph_;
    Sameness& sameness_;
    Watch& watch_;
    std::vector<Stream> streams_;
    Index<Seen> seen_;
    std::vector<int> waiting_;  // the next tree of each stream of solutions

    int cards_in(int tree) const { return shape_.size(graph_.nodes[trees[tree].stream / 2].part); }
    int level(int tree) const { return trees[tree].code >= 0 ? ATOM : trees[tree].stream % 2; }

    auto is_later() const {
        return [this](const Top& a, const Top& b) { return is_simpler(trees, b, a); };
    }

    void start(int node) {
        const auto [value, part] = graph_.nodes[node];
        if (shape_.size(part) == 1) {
            const int card = shape_.parts[part].last_card;
            trees[card].stream = 2 * node;
            streams_[2 * node].first = card;
            return;
        }
        watch_.worked(graph_.ways[node].size());
        for (auto [op, left, right] : graph_.ways[node])
            for (int x : {streams_[2 * left].first, streams_[2 * left + 1].first})
                for (int y : {streams_[2 * right].first, streams_[2 * right + 1].first})
                    if (x != NONE && y != NONE)
                        offer_first(2 * node + level_of(op), op, value, x, y);
        for (int stream : {2 * node, 2 * node + 1}) streams_[stream].first = taken(stream);
    }

    void offer_first(int stream, Op op, Ratio value, int x, int y) {
        const Top straight = top(op, value, x, y), turned = top(op, value, y, x);
        const bool can_turn = commutes(op) && x != y, both = sameness_.minds_order();
        if (!can_turn || both || straight.cost <= turned.cost) offer(stream, straight);
        if (can_turn && (both || turned.cost <= straight.cost)) offer(stream, turned);
    }

    Top top(Op op, Ratio value, int left, int right) const {
        const int brackets = (level(left) < level_of(op)) + (level(right) <= level_of(op));
        const u64 own = step_cost(op, value, cards_in(right)) + BRACKETS * brackets;
        return {own + trees[left].cost + trees[right].cost, ~op, left, right};
    }

    void offer(int stream, const Top& top) {
        auto& heap = streams_[stream].heap;
        const size_t capacity = heap.capacity();
        heap.push_back(top);
        if (heap.capacity() > capacity)
            watch_.allocated(i64((heap.capacity() - capacity) * sizeof(Top)));
        std::push_heap(heap.begin(), heap.end(), is_later());
    }

    int after(int tree) {
        if (trees[tree].next != NONE) return trees[tree].next;
        const int next = taken(trees[tree].stream);
        return trees[tree].next = next;
    }

    // The simplest tree with a new name that the stream has left, or NONE.
    int taken(int stream) {
        auto& heap = streams_[stream].heap;
        const Ratio value = graph_.nodes[stream / 2].value;
        while (!heap.empty()) {
            watch_.worked(10);
            std::pop_heap(heap.begin(), heap.end(), is_later());
            const Top best = heap.back();
            heap.pop_back();
            offer_next(stream, best, &Top::right);
            if (best.right == streams_[trees[best.right].stream].first)
                offer_next(stream, best, &Top::left);
            const Tree &left = trees[best.left], &right = trees[best.right];
            const int name = sameness_.step(Op(~best.code), {left.name, left.value},
                                            {right.name, right.value}, value);
            if (!seen_.add({stream, name}).second) continue;
            trees.push_back({best, value, name, stream});
            return int(trees.size()) - 1;
        }
        return NONE;
    }

    void offer_next(int stream, Top top, int Top::*side) {
        const int next = after(top.*side);
        if (next == NONE) return;
        top.cost += trees[next].cost - trees[top.*side].cost;
        top.*side = next;
        offer(stream, top);
    }
};

// The parts (sub-multisets) of a hand, and tables that hands share.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "model.hpp"

// A part is a mixed-radix number: a digit for each distinct card says how many copies it holds.
// So 0 is the empty part, and the parts of a split add up to the whole.
struct Shape {
    struct Split {
        int small, large;
    };
    struct Part {
        int size = 0, last_card = 0, without_last = 0;
        std::vector<Split> splits;  // each once, and neither side empty
    };
    std::vector<Part> parts{1};

    explicit Shape(const std::vector<int>& counts) {
        double work = 1;
        for (int count : counts) work *= (count + 1) * (count + 2) / 2;
        if (work > 5e6) throw Declined{};
        std::vector<std::vector<int>> inside{{0}};
        for (int card = 0; card < int(counts.size()); ++card) {
            const int unit = int(parts.size());
            for (int id = unit; id < unit * (counts[card] + 1); ++id) {
                parts.push_back({parts[id - unit].size + 1, card, id - unit, {}});
                auto subparts = inside[id - unit];
                for (int sub : inside[id % unit]) subparts.push_back(sub + id - id % unit);
                for (int sub : subparts)
                    if (sub && std::pair{size(sub), sub} <= std::pair{size(id - sub), id - sub})
                        parts[id].splits.push_back({sub, id - sub});
                inside.push_back(std::move(subparts));
            }
        }
    }

    int size(int part) const { return parts[part].size; }
    int whole() const { return int(parts.size()) - 1; }
    const std::vector<Split>& splits(int part) const { return parts[part].splits; }
    int first_usable(const Rules& rules) const { return rules.use_all ? whole() : 1; }
};

class Hand {
public:
    std::vector<Ratio> cards;  // distinct and sorted
    const Shape* shape = nullptr;

    // Hands with the same pattern of repeats share one Shape.
    void deal(std::span<const Ratio> numbers) {
        cards.assign(numbers.begin(), numbers.end());
        std::sort(cards.begin(), cards.end());
        counts_.clear();
        for (size_t i = 0; i < cards.size(); ++i)
            if (i && cards[i] == cards[i - 1]) ++counts_.back();
            else counts_.push_back(1);
        cards.erase(std::unique(cards.begin(), cards.end()), cards.end());
        shape = &shapes_.try_emplace(counts_, counts_).first->second;
    }

    int size() const { return shape->size(shape->whole()); }
    Ratio last_card(int part) const { return cards[shape->parts[part].last_card]; }

    i64 height(int part) const {
        if (!part) return 1;
        return joint_height(height(shape->parts[part].without_last), last_card(part).height());
    }

private:
    std::vector<int> counts_;
    std::map<std::vector<int>, Shape> shapes_;
};

// A table for each multiset of cards, whichever hand it is met in.
template <class Table>
class Shelf {
public:
    // Look up the hand's parts of at most `most` cards.
    void open(const Hand& hand, int most) {
        const auto& parts = hand.shape->parts;
        open_.assign(parts.size(), root_.get());
        for (size_t id = 1; id < parts.size(); ++id) {
            if (parts[id].size > most) continue;
            auto& node = open_[parts[id].without_last]->longer[hand.last_card(int(id))];
            if (!node) node = std::make_unique<Node>();
            open_[id] = node.get();
        }
    }

    Table& operator[](int part) { return open_[part]->table; }
    void clear() { root_ = std::make_unique<Node>(); }

private:
    struct Node {
        Table table;
        std::map<Ratio, std::unique_ptr<Node>> longer;
    };
    std::unique_ptr<Node> root_ = std::make_unique<Node>();
    std::vector<Node*> open_;
};

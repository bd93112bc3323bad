// A table's rows, gathered into columns that NumPy takes whole.
#pragma once

#include <cmath>
#include <unordered_map>

#include <blackjack/transfer.hpp>

#include "native/native.hpp"

namespace blackjack {

class Columns {
public:
    /// The sample gives the titles, and the kinds of an empty table.
    explicit Columns(const TableRow& sample) {
        for (const auto& [title, value] : sample) std::visit(columns_.emplace_back(Column{title}), value);
    }

    void add(const TableRow& row) {
        for (auto cell = row.begin(); Column & column : columns_)
            column.cells.push_back(std::visit(column, cell++->second));
    }

    /// For each: its title, its kind, its cells as doubles, and the words that they stand for.
    py::list give_away() {
        py::list all;
        for (Column& column : columns_) {
            const std::deque<double> cells = std::move(column.cells);
            const py::bytearray bytes(nullptr, cells.size() * sizeof(double));
            std::ranges::copy(cells, static_cast<double*>(py::buffer(bytes).request().ptr));
            std::vector<std::string_view> words(column.words.size());
            for (const auto& [word, place] : column.words) words[place] = word;
            all.append(py::make_tuple(column.title, column.kind, bytes, words));
        }
        return all;
    }

private:
    /// Called with a value, it notes the kind and gives the cell.
    struct Column {
        std::string_view title;
        std::string_view kind = "fraction";
        std::deque<double> cells{};
        std::unordered_map<std::string, std::size_t> words{};

        double of_kind(std::string_view own, auto value) {
            kind = own;
            return static_cast<double>(value);
        }
        double operator()(std::monostate /*empty*/) { return std::nan(""); }
        double operator()(bool flag) { return of_kind("flag", flag); }
        double operator()(std::int64_t whole) { return of_kind("whole", whole); }
        double operator()(double fraction) { return fraction; }
        double operator()(Money money) { return in_chips(money); }
        double operator()(const std::string& word) {
            return of_kind("word", words.try_emplace(word, words.size()).first->second);
        }
    };

    std::vector<Column> columns_;
};

}  // namespace blackjack

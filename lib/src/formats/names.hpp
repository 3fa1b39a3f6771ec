// Walks over the names in a scenario: all of its text but what is said, and the targets in plain words.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/document.hpp"

namespace navsim {

/// `key` is the name of the field that holds the name. The visitor may change the name.
using NameVisitor = std::function<void(std::string& name, std::string_view key)>;

void visit_names(Setup& setup, const NameVisitor& visit);
void visit_names(SpawnNpc& npc, const NameVisitor& visit);
void visit_names(AddDoor& door, const NameVisitor& visit);
void visit_names(Command& command, const NameVisitor& visit);
void visit_names(Expectation& expectation, const NameVisitor& visit);

/// "desk" for "desk-2". Text that does not end in an index is returned whole.
[[nodiscard]] std::string_view without_index(std::string_view name);

/// Whether a word is a number to YAML, as `7`, `007` and `0x7` are.
[[nodiscard]] bool looks_like_id(std::string_view word);
/// Fills in the document's `numeric_names`, which the reader needs before it meets the first reference.
void find_numeric_names(Node root);

/// Warns of the props and door keys that match nothing. The commands must still be in the file's order.
void warn_of_unmatched_names(Node root, Scenario& scenario);

}  // namespace navsim

// Requests and answers as JSON, for the routes and for `navsim query`. What is malformed is an InputError.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <navsim/scenario.hpp>
#include <navsim_toolkit/json.hpp>

namespace navsim::toolkit {

/// `noun` is what messages call the text.
[[nodiscard]] Json object_in(const std::string& text, std::string_view noun = "body");

/// The scenario reader's error without its line and column, which are not those of the request.
[[nodiscard]] InputError without_place(const InputError& error);

/// Moves a query's `id`, if it has one, into the object with which its answer begins.
[[nodiscard]] Json take_id(Json& request);
/// `read` is Names::read_query().
[[nodiscard]] Query query_in(const Json& request, const std::function<Query(std::string)>& read);
[[nodiscard]] Answer answer_of(const World& world, const Query& query);
/// The members of `head` and then those of the answer, as one object with its line end.
[[nodiscard]] std::string answer_line(const Json& head, const Answer& answer);

}  // namespace navsim::toolkit

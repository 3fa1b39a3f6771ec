#include "server/requests.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace navsim::toolkit {

Json object_in(const std::string& text, std::string_view noun) {
  constexpr int kMostKeys = 1000;  // The parser's time grows with their square.
  int keys = 0;
  const auto keep_to_limits = [&](int depth, Json::parse_event_t event, Json& /*parsed*/) {
    keys += event == Json::parse_event_t::key || event == Json::parse_event_t::object_start ? 1 : 0;
    if (std::cmp_greater(depth, kMaxNesting) || keys > kMostKeys) {
      throw InputError(
          fmt::format("the {} is over the limit of {} deep or {} keys", noun, kMaxNesting, kMostKeys));
    }
    return true;
  };
  try {
    Json json = Json::parse(text, keep_to_limits);
    if (!json.is_object()) {
      throw InputError(fmt::format("the {} must be a JSON object", noun));
    }
    return json;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("the {} is not valid JSON: {}", noun, what.substr(what.find("] ") + 2, 200)));
  }
}

InputError without_place(const InputError& error) {
  const std::string_view message = error.what();
  return InputError{std::string(message.substr(message.find(' ') + 1))};
}

Json take_id(Json& request) {
  Json head = Json::object();
  if (request.contains("id")) {
    head["id"] = std::move(request["id"]);
    request.erase("id");
  }
  return head;
}

Query query_in(const Json& request, const std::function<Query(std::string)>& read) {
  try {
    return read(request.dump());
  } catch (const InputError& error) {
    throw without_place(error);
  }
}

Answer answer_of(const World& world, const Query& query) {
  try {
    return world.ask(query);
  } catch (const std::invalid_argument& error) {
    throw InputError(error.what());
  }
}

std::string answer_line(const Json& head, const Answer& answer) {
  std::string line = to_json(answer);
  if (!head.empty()) {
    const std::string first = head.dump();
    line.insert(1, first.substr(1, first.size() - 2) + (line == "{}" ? "" : ","));
  }
  line += '\n';
  return line;
}

}  // namespace navsim::toolkit

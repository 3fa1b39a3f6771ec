// Prints the records of the bindings as JSON, from their field lists, for the generator beside this file.
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <memory>

#include <cxxabi.h>

#include "host/reflection.hpp"

namespace navsim::host {
namespace {

std::string type_name(const Type& type) {
  const std::unique_ptr<char, void (*)(void*)> whole(
      abi::__cxa_demangle(type.identity->name(), nullptr, nullptr, nullptr), std::free);
  const std::string name = whole.get();
  return name.substr(name.rfind(':') + 1);
}

void print_list(std::size_t count, const std::function<void(std::size_t)>& print_item) {
  std::cout << '[';
  for (std::size_t i = 0; i < count; ++i) {
    std::cout << (i > 0 ? "," : "");
    print_item(i);
  }
  std::cout << ']';
}

void print_type(const Type& type) {
  std::cout << R"({"shape":)" << std::quoted(name_of(type.shape)) << R"(,"length":)" << type.length;
  if (type.shape == Shape::kChoice || type.shape == Shape::kRecord) {
    std::cout << R"(,"name":)" << std::quoted(type_name(type));
  }
  std::cout << R"(,"choices":)";
  print_list(type.choices.size(), [&](std::size_t i) { std::cout << std::quoted(type.choices[i]); });
  std::cout << R"(,"inner":)";
  print_list(type.inner.size(), [&](std::size_t i) { print_type(*type.inner[i]); });
  std::cout << '}';
}

/// Null for the shapes whose default is always empty or zero.
void print_default(const Type& type, const void* value) {
  switch (type.shape) {
    case Shape::kBool:
      std::cout << std::boolalpha << *static_cast<const bool*>(value);
      break;
    case Shape::kChar:
      std::cout << std::quoted(std::string(1, *static_cast<const char*>(value)));
      break;
    case Shape::kInt32:
      std::cout << *static_cast<const std::int32_t*>(value);
      break;
    case Shape::kDouble:
      std::cout << std::setprecision(17) << *static_cast<const double*>(value);
      break;
    case Shape::kChoice:
      std::cout << std::quoted(type.choices[*static_cast<const std::uint8_t*>(value)]);
      break;
    case Shape::kText:
      std::cout << std::quoted(*static_cast<const std::string*>(value));
      break;
    case Shape::kDuration:
      std::cout << static_cast<const Duration*>(value)->count;
      break;
    case Shape::kArray:
      print_list(type.length, [&](std::size_t i) { print_default(type.item_type(), type.item(value, i)); });
      break;
    default:
      std::cout << "null";
  }
}

template <class Variant>
void print_records() {
  const Type& variant = type_of<Variant>();
  print_list(variant.inner.size(), [&](std::size_t index) {
    const Type& record = *variant.inner[index];
    Variant fresh;
    variant.set_count(&fresh, index);
    std::cout << R"({"name":)" << std::quoted(type_name(record)) << R"(,"kind":)" << record.kind
              << R"(,"word":)" << std::quoted(record.name) << R"(,"help":)" << std::quoted(record.help)
              << R"(,"members":)";
    print_list(record.members.size(), [&](std::size_t i) {
      const auto& [field, type, offset] = record.members[i];
      std::cout << R"({"name":)" << std::quoted(field.name) << R"(,"help":)" << std::quoted(field.help)
                << R"(,"unit":)" << std::quoted(field.unit) << R"(,"since":)" << field.first_version
                << R"(,"required":)" << std::boolalpha << field.is_required << R"(,"type":)";
      print_type(*type);
      std::cout << R"(,"default":)";
      print_default(*type, record.members[i].in(variant.item(&fresh)));
      std::cout << '}';
    });
    std::cout << "}\n";
  });
}

template <class... Queries>
void print_answer_names(const std::variant<Queries...>& /*tag*/) {
  const std::array places{AnyAnswer(typename Queries::Answer()).index()...};
  print_list(places.size(), [&](std::size_t i) {
    std::cout << std::quoted(type_name(*type_of<AnyAnswer>().inner[places.at(i)]));
  });
}

void print_all() {
  std::cout << R"({"layout":)" << kWorldSnapshotVersion << R"(,"command":)";
  print_records<Command>();
  std::cout << R"(,"event":)";
  print_records<Event>();
  std::cout << R"(,"query":)";
  print_records<AnyQuery>();
  std::cout << R"(,"answer":)";
  print_records<AnyAnswer>();
  std::cout << R"(,"other":)";
  print_records<OtherRecord>();
  std::cout << R"(,"answers_to_queries":)";
  print_answer_names(AnyQuery());
  std::cout << "}\n";
}

}  // namespace
}  // namespace navsim::host

int main() try { navsim::host::print_all(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

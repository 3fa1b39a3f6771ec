// navsim._core. The package's classes wrap it, and see that one thread at a time uses a Game.
#include <chrono>
#include <memory>

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "host/game.hpp"
#include "host/views.hpp"
#include "records.hpp"

namespace navsim::python {
namespace {

using host::Game;

struct Script {
  host::SharedScript shared;
};

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

/// Lets Ctrl-C end a long call. It looks seldom, because taking the GIL from a busy thread takes milliseconds.
host::BetweenTicks signal_check() {
  using Clock = std::chrono::steady_clock;
  return [last = Clock::now()]() mutable {
    if (Clock::now() - last > std::chrono::milliseconds(100)) {
      const nb::gil_scoped_acquire held;
      if (PyErr_CheckSignals() != 0) {
        nb::raise_python_error();
      }
      last = Clock::now();
    }
  };
}

nb::bytes bytes_of(const std::vector<std::byte>& content) { return nb::bytes(content.data(), content.size()); }
std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

void translate_error(const std::exception_ptr& failure, void* /*payload*/) {
  const auto raise = [](const char* name, const std::exception& error) {
    PyErr_SetObject(nb::module_::import_("navsim._base").attr(name).ptr(), new_text(error.what()).ptr());
  };
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    raise("InputError", error);
  } catch (const std::filesystem::filesystem_error& error) {
    raise("InputError", error);
  } catch (const host::StateError& error) {
    raise("StateError", error);
  }
}

nb::list events_of(const Game& game) {
  nb::list events;
  game.for_events([&](Tick tick, const Event& event) {
    const nb::object made = to_python(event);
    made.attr("tick") = tick;
    events.append(made);
  });
  return events;
}

/// The array owns its numbers, so nothing that the world does later can touch them.
nb::ndarray<nb::numpy, double> read_field(const Game& game, bool of_bugs, std::string_view name) {
  const host::AgentField field(game.world(), of_bugs ? host::Agents::kBugs : host::Agents::kNpcs, name);
  auto* const numbers = new double[field.rows() * field.parts()];
  const nb::capsule owner(numbers, [](void* owned) noexcept { delete[] static_cast<double*>(owned); });
  field.read(numbers);
  const std::array shape{field.rows(), field.parts()};
  return {numbers, field.parts() == 1 ? 1U : 2U, shape.data(), owner};
}

void bind_script(nb::module_& module) {
  nb::class_<Script>(module, "Script")
      .def_static("load",
                  [](const std::filesystem::path& file, nb::handle overrides) {
                    const auto changes = from_python<host::Overrides>(overrides);
                    return Script{without_gil([&] { return host::load_script(file, changes); })};
                  })
      .def_static(
          "parse",
          [](const nb::bytes& content, const std::filesystem::path& file, nb::handle overrides) {
            const auto changes = from_python<host::Overrides>(overrides);
            std::string copy(view_of(content));
            return Script{without_gil([&] { return host::parse_script(std::move(copy), file, changes); })};
          })
      .def_static(
          "build",
          [](nb::handle setup) { return Script{host::script_of(from_python<host::WorldSetup>(setup))}; })
      .def("name", [](const Script& script) { return new_text(script.shared->scenario.name); })
      .def("ticks", [](const Script& script) { return script.shared->scenario.ticks; })
      .def("run", [](const Script& script) {
        return to_python(without_gil([&] { return host::run_script(*script.shared, signal_check()); }));
      });
}

void bind_game(nb::module_& module) {
  using Unlocked = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<Game>(module, "Game")
      .def_static(
          "start", [](const Script& script) { return Game(script.shared); }, Unlocked())
      .def_static(
          "load",
          [](const nb::bytes& snapshot, const Script* script) {
            const std::string_view bytes = view_of(snapshot);
            return without_gil([&] { return Game(bytes, script != nullptr ? script->shared : nullptr); });
          },
          nb::arg("snapshot"), nb::arg("script").none())
      .def("copy", &Game::copy, Unlocked())
      .def("copy_from", &Game::copy_from, Unlocked())
      .def("apply", [](Game& game, nb::handle command) { game.apply(from_python<Command>(command)); })
      .def("apply_text", &Game::apply_text)
      .def(
          "step", [](Game& game, Tick ticks) { game.step(ticks, signal_check()); }, Unlocked())
      .def(
          "advance", [](Game& game, double seconds) { return game.advance(seconds, signal_check()); },
          Unlocked())
      .def("tick", [](const Game& game) { return game.world().tick(); })
      .def("tick_rate", [](const Game& game) { return game.world().tick_rate(); })
      .def("digest", [](const Game& game) { return game.world().digest(); })
      .def(
          "checksum", [](const Game& game) { return game.world().checksum(); }, Unlocked())
      .def("events", &events_of)
      .def("npc_count", [](const Game& game) { return game.world().npc_table().rows; })
      .def("bug_count", [](const Game& game) { return game.world().bug_table().rows; })
      .def("read", &read_field)
      .def("ask",
           [](const Game& game, nb::handle query) {
             const auto asked = from_python<host::AnyQuery>(query);
             return to_python(without_gil([&] { return host::answer(game.world(), asked); }));
           })
      .def("save", [](const Game& game) { return bytes_of(without_gil([&] { return game.world().save(); })); })
      .def("start_recording", &Game::start_recording)
      .def("save_recording", [](const Game& game) { return new_text(game.save_recording()); })
      .def("start_flight_recorder", &Game::start_flight_recorder)
      .def("save_flight", [](Game& game) { return bytes_of(without_gil([&] { return game.save_flight(); })); });
}

}  // namespace

NB_MODULE(_core, module) {
  // A world that a global variable holds at exit is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(&translate_error);
  module.attr("VERSION") = NAVSIM_VERSION;
  module.attr("ENGINE_REVISION") = kEngineRevision;
  module.def("command_text",
             [](nb::handle command) { return new_text(to_yaml(from_python<Command>(command))); });
  bind_script(module);
  bind_game(module);
}

}  // namespace navsim::python

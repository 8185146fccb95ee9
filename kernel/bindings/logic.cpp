#include "bindings/module.hpp"

namespace sudokit::bindings {

void bind_logic(nb::module_) {}

}  // namespace sudokit::bindings

#pragma once

#include "dex/hierarchy.h"
#include "translate/classfile/constant_pool.h"

namespace capuchin::translate {

// What writing a class's members needs to know about the class.
struct ClassContext {
  const dex::ClassDef& definition;
  const dex::Hierarchy& hierarchy;
  ConstantPool& pool;
};

}  // namespace capuchin::translate

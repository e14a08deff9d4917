package capuchin.jvm.libcore;

import capuchin.jvm.hotspot.Fields;
import capuchin.jvm.hotspot.MadeMembers;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import jdk.internal.misc.Unsafe;

/**
 * ART's own objects as {@code Unsafe} shows them. To get round the ban on hidden APIs, libraries
 * take offsets from classes that mirror ART's layout, walk its tables of methods and fields, and
 * point a {@code Method} or a handle at an entry. Such offsets and addresses are negative here, and
 * lead to reflection; all others lead to real memory.
 */
public final class ArtHeap {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** A table has its length at its address, and its entries after this many bytes. */
  private static final int HEADER = 8;

  private static final int ENTRY = 32;
  private static final int TABLE_BITS = 32;

  private ArtHeap() {}

  /** A field of ART's, and one by which its mirror is known. Shrinkers keep both names. */
  private enum Slot {
    METHODS("methods", "dexCache"),
    INSTANCE_FIELDS("iFields", "dexCache"),
    STATIC_FIELDS("sFields", "dexCache"),
    METHOD("artMethod", "artMethod"),
    OWNER("declaringClass", "artMethod"),
    TARGET("artFieldOrMethod", "artFieldOrMethod"),
    INFO("info", "artFieldOrMethod"),
    MEMBER("member", "handle");

    private static final Slot[] ALL = values();

    private final String field;
    private final String sibling;

    Slot(String field, String sibling) {
      this.field = field;
      this.sibling = sibling;
    }

    static Slot at(long offset) {
      return ALL[(int) ~offset];
    }
  }

  /** Apart, so that an app that only uses real memory makes none of it. */
  private static final class Tables {
    private record Table(Class<?> owner, Slot kind) {}

    private static final List<Table> TABLES = new ArrayList<>();
    private static final List<List<? extends Member>> ENTRIES = new ArrayList<>();

    /** The handles that the app has pointed elsewhere. */
    static final Map<Object, Member> POINTED = Collections.synchronizedMap(new WeakHashMap<>());

    static synchronized long addressOf(Class<?> owner, Slot kind) {
      Table table = new Table(owner, kind);
      if (!TABLES.contains(table)) {
        ENTRIES.add(membersOf(owner, kind));
        TABLES.add(table);
      }
      long address = (long) ~TABLES.indexOf(table) << TABLE_BITS;
      return entriesAt(address).isEmpty() ? 0 : address;
    }

    static long addressOf(Member member) {
      Slot kind =
          member instanceof Executable
              ? Slot.METHODS
              : Modifier.isStatic(member.getModifiers())
                  ? Slot.STATIC_FIELDS
                  : Slot.INSTANCE_FIELDS;
      long table = addressOf(member.getDeclaringClass(), kind);
      return table + HEADER + (long) ENTRY * entriesAt(table).indexOf(member);
    }

    static synchronized List<? extends Member> entriesAt(long address) {
      return ENTRIES.get((int) ~(address >> TABLE_BITS));
    }

    static Member memberAt(long address) {
      return entriesAt(address).get(((int) address - HEADER) / ENTRY);
    }

    /** In dex order. */
    private static List<? extends Member> membersOf(Class<?> owner, Slot kind) {
      if (kind == Slot.METHODS) {
        List<Executable> methods = new ArrayList<>(List.of(Classes.getDeclaredConstructors(owner)));
        methods.addAll(List.of(Classes.getDeclaredMethods(owner)));
        return methods;
      }
      return Arrays.stream(owner.getDeclaredFields())
          .filter(field -> Modifier.isStatic(field.getModifiers()) == (kind == Slot.STATIC_FIELDS))
          .sorted(Comparator.comparing(Field::getName))
          .toList();
    }
  }

  /** Only for reading its member. */
  private record Info(Member member) implements MethodHandleInfo {
    @Override
    public int getReferenceKind() {
      throw new UnsupportedOperationException();
    }

    @Override
    public MethodType getMethodType() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Class<?> getDeclaringClass() {
      return member.getDeclaringClass();
    }

    @Override
    public String getName() {
      return member.getName();
    }

    @Override
    public <T extends Member> T reflectAs(Class<T> expected, MethodHandles.Lookup lookup) {
      return expected.cast(member);
    }

    @Override
    public int getModifiers() {
      return member.getModifiers();
    }
  }

  static sun.misc.Unsafe theUnsafe() {
    return Fields.getStatic("sun.misc.Unsafe", "theUnsafe", sun.misc.Unsafe.class);
  }

  public static long objectFieldOffset(sun.misc.Unsafe unsafe, Field field) {
    for (Slot slot : Slot.ALL) {
      if (slot.field.equals(field.getName()) && isMirror(field, slot)) {
        return ~slot.ordinal();
      }
    }
    return UNSAFE.objectFieldOffset(field);
  }

  public static int getInt(sun.misc.Unsafe unsafe, long address) {
    return address >= 0 ? UNSAFE.getInt(address) : Tables.entriesAt(address).size();
  }

  public static long getLong(sun.misc.Unsafe unsafe, Object object, long offset) {
    if (offset >= 0) {
      return UNSAFE.getLong(object, offset);
    }
    return object instanceof Class<?> type
        ? Tables.addressOf(type, Slot.at(offset))
        : Tables.addressOf(memberOf(object));
  }

  public static void putLong(sun.misc.Unsafe unsafe, Object object, long offset, long value) {
    if (offset >= 0) {
      UNSAFE.putLong(object, offset, value);
    } else if (object instanceof Executable stub) {
      MadeMembers.retarget(stub, (Executable) Tables.memberAt(value));
    } else {
      Tables.POINTED.put(object, Tables.memberAt(value));
    }
  }

  public static Object getObject(sun.misc.Unsafe unsafe, Object object, long offset) {
    if (offset >= 0) {
      return UNSAFE.getReference(object, offset);
    }
    Member member = memberOf(object);
    Slot slot = Slot.at(offset);
    return slot == Slot.INFO
        ? new Info(member)
        : slot == Slot.OWNER ? member.getDeclaringClass() : member;
  }

  /** The references in ART's objects follow from the member that they point at. */
  public static void putObject(sun.misc.Unsafe unsafe, Object object, long offset, Object value) {
    if (offset >= 0) {
      UNSAFE.putReference(object, offset, value);
    }
  }

  public static <T extends Member> T reflectAs(Class<T> expected, MethodHandle handle) {
    Member member = Tables.POINTED.get(handle);
    if (member == null) {
      return MethodHandles.reflectAs(expected, handle);
    }
    return expected.cast(member);
  }

  private static Member memberOf(Object object) {
    if (object instanceof MethodHandle handle) {
      return reflectAs(Member.class, handle);
    }
    return object instanceof Info info ? info.member() : (Member) object;
  }

  private static boolean isMirror(Field field, Slot slot) {
    if (slot == Slot.MEMBER && field.getType() != Member.class) {
      return false;
    }
    for (Class<?> type = field.getDeclaringClass();
        Classes.isApps(type);
        type = type.getSuperclass()) {
      for (Field other : type.getDeclaredFields()) {
        if (other.getName().equals(slot.sibling)) {
          return true;
        }
      }
    }
    return false;
  }
}

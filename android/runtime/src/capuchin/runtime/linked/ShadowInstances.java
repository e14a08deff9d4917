package capuchin.runtime.linked;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.annotation.RealObject;
import org.robolectric.annotation.ReflectorObject;
import org.robolectric.util.reflector.Reflector;

/** Makes the shadow of a framework object, as Robolectric's own dispatch would. */
public final class ShadowInstances {
  private record Recipe(Constructor<?> constructor, List<Field> real, List<Field> reflectors) {}

  private static final ClassValue<Recipe> RECIPES =
      new ClassValue<>() {
        @Override
        protected Recipe computeValue(Class<?> shadow) {
          try {
            return new Recipe(
                shadow.getConstructor(),
                marked(shadow, RealObject.class),
                marked(shadow, ReflectorObject.class));
          } catch (NoSuchMethodException e) {
            throw new LinkageError(shadow + " has no public constructor", e);
          }
        }
      };

  private ShadowInstances() {}

  public static Object create(Class<?> type, Object real) throws ReflectiveOperationException {
    Recipe recipe = RECIPES.get(type);
    Object shadow = recipe.constructor().newInstance();
    for (Field field : recipe.real()) {
      field.set(shadow, real);
    }
    for (Field field : recipe.reflectors()) {
      field.set(shadow, Reflector.reflector(field.getType(), real));
    }
    return shadow;
  }

  private static List<Field> marked(Class<?> shadow, Class<? extends Annotation> mark) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = shadow; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.isAnnotationPresent(mark)) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
    }
    return fields;
  }
}

package fixture.sweep;

import android.Manifest;
import android.accounts.Account;
import android.app.Activity;
import android.app.AlarmManager;
import android.app.AppOpsManager;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.PendingIntent;
import android.app.blob.BlobHandle;
import android.app.role.RoleManager;
import android.bluetooth.BluetoothProfile;
import android.content.ClipData;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentSender;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInstaller;
import android.content.pm.PackageManager;
import android.content.pm.VersionedPackage;
import android.credentials.ClearCredentialStateRequest;
import android.graphics.Bitmap;
import android.graphics.Rect;
import android.graphics.drawable.ColorDrawable;
import android.graphics.drawable.Drawable;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.location.GnssMeasurementsEvent;
import android.location.GnssStatus;
import android.location.LocationManager;
import android.location.LocationRequest;
import android.media.AudioDeviceCallback;
import android.media.AudioFocusRequest;
import android.media.AudioManager;
import android.media.MediaRouter2;
import android.media.RouteDiscoveryPreference;
import android.net.ConnectivityManager;
import android.net.Uri;
import android.net.nsd.NsdServiceInfo;
import android.os.Binder;
import android.os.Bundle;
import android.os.CombinedVibration;
import android.os.Handler;
import android.os.IBinder;
import android.os.LocaleList;
import android.os.Looper;
import android.os.PowerManager;
import android.os.Process;
import android.os.UserHandle;
import android.os.VibrationEffect;
import android.os.storage.StorageManager;
import android.provider.MediaStore;
import android.telecom.PhoneAccountHandle;
import android.view.View;
import android.widget.RemoteViews;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;

/** Sound arguments, by a parameter's name and type. */
@SuppressWarnings("deprecation")
final class Samples {
  private final Activity activity;
  private final Map<Class<?>, Object> byType = new HashMap<>();

  Samples(Activity activity, View view) {
    this.activity = activity;
    String app = activity.getPackageName();
    Intent intent = new Intent(activity, MainActivity.class);
    PendingIntent pending =
        PendingIntent.getBroadcast(
            activity, 0, new Intent("sample").setPackage(app), PendingIntent.FLAG_MUTABLE);
    VibrationEffect buzz = VibrationEffect.createOneShot(10, VibrationEffect.DEFAULT_AMPLITUDE);
    NsdServiceInfo printer = new NsdServiceInfo();
    printer.setServiceName("sample");
    printer.setServiceType("_ipp._tcp");
    printer.setPort(631);
    byType.put(Context.class, activity);
    byType.put(Activity.class, activity);
    byType.put(ContentResolver.class, activity.getContentResolver());
    byType.put(View.class, view);
    byType.put(Executor.class, activity.getMainExecutor());
    byType.put(IBinder.class, new Binder());
    byType.put(Uri.class, MediaStore.Images.Media.EXTERNAL_CONTENT_URI);
    byType.put(Drawable.class, new ColorDrawable());
    byType.put(VibrationEffect.class, buzz);
    byType.put(CombinedVibration.class, CombinedVibration.createParallel(buzz));
    byType.put(List.class, new ArrayList<>());
    byType.put(Set.class, new HashSet<>());
    byType.put(Map.class, new HashMap<>());
    byType.put(IntentSender.class, pending.getIntentSender());
    byType.put(ApplicationInfo.class, activity.getApplicationInfo());
    byType.put(UserHandle.class, Process.myUserHandle());
    byType.put(UUID.class, StorageManager.UUID_DEFAULT);
    byType.put(File.class, activity.getFilesDir());
    byType.put(Looper.class, Looper.getMainLooper());
    byType.put(
        Sensor.class,
        activity.getSystemService(SensorManager.class).getDefaultSensor(Sensor.TYPE_ACCELEROMETER));
    for (Object sample :
        Arrays.asList(
            intent,
            pending,
            printer,
            intent.getComponent(),
            new Handler(Looper.getMainLooper()),
            new Account("sample", "sample"),
            new Rect(0, 0, 8, 8),
            Locale.US,
            LocaleList.getEmptyLocaleList(),
            LocalTime.NOON,
            Bitmap.createBitmap(8, 8, Bitmap.Config.ARGB_8888),
            ClipData.newPlainText("sample", "sample"),
            new VersionedPackage(app, PackageManager.VERSION_CODE_HIGHEST),
            PackageManager.PackageInfoFlags.of(0),
            PackageManager.ApplicationInfoFlags.of(0),
            PackageManager.ComponentInfoFlags.of(0),
            PackageManager.ResolveInfoFlags.of(0),
            new PackageInstaller.SessionParams(PackageInstaller.SessionParams.MODE_FULL_INSTALL),
            new AlarmManager.AlarmClockInfo(Long.MAX_VALUE / 2, pending),
            new NotificationChannel("sample", "sample", 3),
            new NotificationChannelGroup("sample", "sample"),
            new Notification.Builder(activity, "sample")
                .setSmallIcon(android.R.drawable.ic_menu_add)
                .build(),
            new RemoteViews(app, android.R.layout.simple_list_item_1),
            new LocationRequest.Builder(60_000).build(),
            new AudioFocusRequest.Builder(AudioManager.AUDIOFOCUS_GAIN).build(),
            new RouteDiscoveryPreference.Builder(Arrays.asList("sample"), false).build(),
            new PhoneAccountHandle(new ComponentName(app, app + ".Calls"), "sample"),
            BlobHandle.createWithSha256(new byte[32], "sample", 0, "sample"),
            new ClearCredentialStateRequest(new Bundle()),
            new ConnectivityManager.NetworkCallback())) {
      keep(sample);
    }
    for (Object callback :
        Arrays.asList(
            new AudioDeviceCallback() {},
            new AudioManager.AudioPlaybackCallback() {},
            new AudioManager.AudioRecordingCallback() {},
            new GnssStatus.Callback() {},
            new GnssMeasurementsEvent.Callback() {},
            new MediaRouter2.RouteCallback() {},
            new MediaRouter2.TransferCallback() {},
            new MediaRouter2.ControllerCallback() {})) {
      byType.put(callback.getClass().getSuperclass(), callback);
    }
  }

  /** What one call has returned may be the argument of another. */
  void keep(Object result) {
    if (result.getClass().getName().matches("(android|java\\.time|java\\.util\\.Locale).*")) {
      byType.putIfAbsent(result.getClass(), result);
    }
  }

  /** Null if one of them cannot be made. */
  Object[] of(Sdk.Member member) {
    Class<?>[] types = member.method.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      arguments[i] = of(types[i], member.parameters.get(i).toLowerCase(Locale.ROOT));
      if (arguments[i] == null) {
        return null;
      }
    }
    return arguments;
  }

  private Object of(Class<?> type, String name) {
    if (type == String.class || type == CharSequence.class) {
      return text(name);
    } else if (type == int.class) {
      return number(name);
    } else if (type == long.class) {
      return name.contains("end") ? Long.MAX_VALUE / 2 : name.contains("flags") ? 0L : 1L;
    } else if (type == float.class) {
      return 1f;
    } else if (type.isPrimitive()) {
      return Array.get(Array.newInstance(type, 1), 0);
    } else if (type.isArray()) {
      Object element = of(type.getComponentType(), name);
      Object array = Array.newInstance(type.getComponentType(), 1);
      Array.set(array, 0, element);
      return element == null ? null : array;
    }
    return byType.computeIfAbsent(type, Samples::make);
  }

  private String text(String name) {
    if (name.matches(".*(package|pkg).*|param0|p0")) {
      return activity.getPackageName();
    } else if (name.startsWith("perm") && !name.contains("group")) {
      return Manifest.permission.CAMERA;
    }
    switch (name) {
      case "op":
      case "ops":
        return AppOpsManager.OPSTR_CAMERA;
      case "provider":
        return LocationManager.GPS_PROVIDER;
      case "rolename":
        return RoleManager.ROLE_BROWSER;
      case "key":
        return AudioManager.PROPERTY_OUTPUT_SAMPLE_RATE;
      case "authority":
        return MediaStore.AUTHORITY;
      case "timezone":
        return "UTC";
      case "address":
        return "00:11:22:33:44:55";
      case "groupname":
      case "permissiongroup":
      case "permissiongroupname":
        return Manifest.permission_group.CAMERA;
      case "cameraid":
        return "0";
      case "servicetype":
        return "_ipp._tcp";
      default:
        return "sample";
    }
  }

  private static int number(String name) {
    if (name.endsWith("uid")) {
      return Process.myUid();
    } else if (name.matches("res(ource)?id")) {
      return android.R.drawable.ic_menu_add;
    } else if (name.equals("levelandflags")) {
      return PowerManager.PARTIAL_WAKE_LOCK;
    } else if (name.equals("repeat")) {
      return -1;
    } else if (name.equals("profile")) {
      return BluetoothProfile.GATT;
    } else if (name.matches("t?pids?|tids")) {
      return Process.myPid();
    }
    return name.matches(".*(flags|displayid|index|userid|state)") ? 0 : 1;
  }

  /** A listener that does nothing, or what a class or its builder makes of no arguments. */
  private static Object make(Class<?> type) {
    if (type.isInterface()) {
      return type.getName().matches(".*(Listener|Callback|Receiver|Consumer|Runnable).*")
          ? listener(type)
          : null;
    }
    try {
      Class<?> builder = Sdk.load(Sdk.nameOf(type) + ".Builder");
      if (builder != null) {
        return builder.getMethod("build").invoke(builder.getConstructor().newInstance());
      }
      Constructor<?> constructor = type.getConstructor();
      boolean isValue =
          type.getName()
              .matches(
                  ".*(Bundle|Signal|Criteria|Metrics|Point|MemoryInfo|Query|Callback|Listener)");
      return isValue && !Modifier.isAbstract(type.getModifiers())
          ? constructor.newInstance()
          : null;
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static Object listener(Class<?> type) {
    Object identity = new Object();
    return Proxy.newProxyInstance(
        Samples.class.getClassLoader(),
        new Class<?>[] {type},
        (self, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals")
                ? self == arguments[0]
                : method.invoke(identity);
          }
          return method.getReturnType() == boolean.class ? false : null;
        });
  }
}

package capuchin.system.services.notifications;

import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.os.Build;
import android.text.TextUtils;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The app's notification channels and their groups. Each one that goes in or out is a copy. */
final class Channels {
  private static final String DEFAULT = NotificationChannel.DEFAULT_CHANNEL_ID;

  private final Map<String, NotificationChannel> channels = new LinkedHashMap<>();
  private final Map<String, NotificationChannelGroup> groups = new LinkedHashMap<>();

  /** An app from before Android 8 has a default channel. */
  Channels(int targetSdk) {
    if (targetSdk < Build.VERSION_CODES.O) {
      channels.put(
          DEFAULT,
          new NotificationChannel(
              DEFAULT, "Uncategorized", NotificationManager.IMPORTANCE_UNSPECIFIED));
    }
  }

  void create(NotificationChannel channel) {
    if (channel == null || channel.getId() == null) {
      throw Refusal.of(new NullPointerException("a channel and its id must not be null"));
    }
    require(!TextUtils.isEmpty(channel.getName()), "a channel's name must not be empty");
    require(
        channel.getGroup() == null || groups.containsKey(channel.getGroup()),
        "NotificationChannelGroup doesn't exist");
    require(!DEFAULT.equals(channel.getId()), "Reserved id");
    NotificationChannel existing = channels.get(channel.getId());
    if (existing == null) {
      require(
          channel.getImportance() >= NotificationManager.IMPORTANCE_NONE
              && channel.getImportance() <= NotificationManager.IMPORTANCE_MAX,
          "Invalid importance level");
      channels.put(channel.getId(), copy(channel));
      return;
    }
    // The other settings are the user's from now on.
    existing.setDeleted(false);
    existing.setName(channel.getName());
    existing.setDescription(channel.getDescription());
    existing.setImportance(Math.min(existing.getImportance(), channel.getImportance()));
    if (existing.getGroup() == null) {
      existing.setGroup(channel.getGroup());
    }
  }

  /** Null if there is none. The id null means the default channel. */
  NotificationChannel find(String id) {
    NotificationChannel channel = channels.get(id != null ? id : DEFAULT);
    return channel == null || channel.isDeleted() ? null : copy(channel);
  }

  List<NotificationChannel> all() {
    return channels.keySet().stream()
        .map(this::find)
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  void delete(String id) {
    require(!DEFAULT.equals(id), "Cannot delete default channel");
    if (channels.containsKey(id)) {
      channels.get(id).setDeleted(true);
    }
  }

  void createGroup(NotificationChannelGroup group) {
    require(!TextUtils.isEmpty(group.getName()), "group.getName() can't be empty");
    groups.put(group.getId(), Parcels.copy(group, NotificationChannelGroup.CREATOR));
  }

  NotificationChannelGroup findGroup(String id) {
    NotificationChannelGroup group = Parcels.copy(groups.get(id), NotificationChannelGroup.CREATOR);
    if (group != null) {
      group.setChannels(membersOf(id));
    }
    return group;
  }

  List<NotificationChannelGroup> allGroups() {
    return groups.keySet().stream().map(this::findGroup).collect(Collectors.toList());
  }

  void deleteGroup(String id) {
    if (groups.remove(id) != null) {
      membersOf(id).forEach(channel -> delete(channel.getId()));
    }
  }

  private List<NotificationChannel> membersOf(String group) {
    return all().stream()
        .filter(channel -> Objects.equals(group, channel.getGroup()))
        .collect(Collectors.toList());
  }

  private static NotificationChannel copy(NotificationChannel channel) {
    return Parcels.copy(channel, NotificationChannel.CREATOR);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Refusal.of(new IllegalArgumentException(otherwise));
    }
  }
}

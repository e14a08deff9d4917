package capuchin.system.services.notifications;

import static android.app.NotificationManager.IMPORTANCE_DEFAULT;
import static android.app.NotificationManager.IMPORTANCE_HIGH;
import static android.app.NotificationManager.IMPORTANCE_LOW;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import capuchin.system.FrameworkCase;
import org.junit.Test;

public final class ChannelsTest extends FrameworkCase {
  private final Channels channels = new Channels(34);

  @Test
  public void onlyAnAppBelowTarget26HasADefaultChannel() {
    assertNotNull(new Channels(25).find(null));
    assertNull(new Channels(26).find(null));
  }

  @Test
  public void creatingAChannelAgainRenamesItButCannotRaiseItsImportance() {
    channels.create(new NotificationChannel("id", "Old", IMPORTANCE_DEFAULT));
    channels.create(new NotificationChannel("id", "New", IMPORTANCE_HIGH));
    assertEquals("New", channels.find("id").getName());
    assertEquals(IMPORTANCE_DEFAULT, channels.find("id").getImportance());
    channels.create(new NotificationChannel("id", "New", IMPORTANCE_LOW));
    assertEquals(IMPORTANCE_LOW, channels.find("id").getImportance());
  }

  @Test
  public void aDeletedChannelComesBackWithItsSettings() {
    channels.create(new NotificationChannel("id", "Name", IMPORTANCE_LOW));
    channels.delete("id");
    assertNull(channels.find("id"));
    channels.create(new NotificationChannel("id", "Name", IMPORTANCE_HIGH));
    assertEquals(IMPORTANCE_LOW, channels.find("id").getImportance());
  }

  @Test
  public void aChannelNeedsItsGroupAndIsDeletedWithIt() {
    NotificationChannel channel = new NotificationChannel("id", "Name", IMPORTANCE_LOW);
    channel.setGroup("group");
    assertThrows(IllegalArgumentException.class, () -> channels.create(channel));
    channels.createGroup(new NotificationChannelGroup("group", "Group"));
    channels.create(channel);
    assertNotNull(channels.find("id"));
    channels.deleteGroup("group");
    assertNull(channels.find("id"));
  }
}

package capuchin.system.packages;

import static android.content.Intent.ACTION_SEND;
import static android.content.Intent.ACTION_VIEW;
import static android.content.Intent.CATEGORY_BROWSABLE;
import static android.content.Intent.CATEGORY_DEFAULT;
import static android.content.pm.PackageManager.MATCH_DEFAULT_ONLY;
import static android.content.pm.PackageManager.MATCH_DISABLED_COMPONENTS;
import static capuchin.system.packages.TestManifest.PACKAGE;
import static capuchin.system.packages.TestManifest.component;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageManager;
import android.net.Uri;
import capuchin.system.FrameworkCase;
import java.util.List;
import org.junit.Test;

public final class IntentResolutionTest extends FrameworkCase {
  private final TestManifest manifest = new TestManifest(34);

  private static IntentFilter filter(String action, String... categories) {
    IntentFilter filter = new IntentFilter(action);
    List.of(categories).forEach(filter::addCategory);
    return filter;
  }

  private static List<String> resolve(Components components, Intent intent, long flags) {
    return components.resolve(Components.Kind.ACTIVITY, intent, intent.getType(), flags).stream()
        .map(found -> found.activityInfo.name)
        .toList();
  }

  private List<String> resolve(Intent intent) {
    return resolve(manifest.components(), intent, 0);
  }

  @Test
  public void anExplicitIntentIgnoresFilters() {
    manifest.activity("Plain");
    manifest.activity("Viewer", filter(ACTION_VIEW));
    assertEquals(
        List.of("Plain"), resolve(new Intent(ACTION_VIEW).setComponent(component("Plain"))));
    assertEquals(List.of(), resolve(new Intent(ACTION_VIEW).setComponent(component("Missing"))));
  }

  @Test
  public void aReceiverIsNoActivity() {
    manifest.receiver("Receiver", filter(ACTION_VIEW));
    assertEquals(List.of(), resolve(new Intent(ACTION_VIEW)));
    assertEquals(List.of(), resolve(new Intent().setComponent(component("Receiver"))));
  }

  @Test
  public void startingAnActivityNeedsTheDefaultCategory() {
    manifest.activity("With", filter(ACTION_VIEW, CATEGORY_DEFAULT));
    manifest.activity("Without", filter(ACTION_VIEW));
    Intent view = new Intent(ACTION_VIEW);
    assertEquals(List.of("With", "Without"), resolve(view));
    assertEquals(List.of("With"), resolve(manifest.components(), view, MATCH_DEFAULT_ONLY));
  }

  @Test
  public void aFilterMustHaveEveryCategoryOfTheIntent() {
    manifest.activity("Both", filter(ACTION_VIEW, CATEGORY_DEFAULT, CATEGORY_BROWSABLE));
    manifest.activity("One", filter(ACTION_VIEW, CATEGORY_DEFAULT));
    assertEquals(List.of("Both"), resolve(new Intent(ACTION_VIEW).addCategory(CATEGORY_BROWSABLE)));
  }

  @Test
  public void aLinkMustMatchSchemeAndHost() {
    IntentFilter link = filter(ACTION_VIEW);
    link.addDataScheme("https");
    link.addDataAuthority("example.com", null);
    manifest.activity("Link", link);
    manifest.activity("NoData", filter(ACTION_VIEW));
    assertEquals(
        List.of("Link"), resolve(new Intent(ACTION_VIEW, Uri.parse("https://example.com/a"))));
    assertEquals(List.of(), resolve(new Intent(ACTION_VIEW, Uri.parse("http://example.com/a"))));
    assertEquals(List.of(), resolve(new Intent(ACTION_VIEW, Uri.parse("https://example.org/a"))));
  }

  @Test
  public void aTypeMatchesItsWildcard() {
    manifest.activity("Images", IntentFilter.create(ACTION_SEND, "image/*"));
    assertEquals(List.of("Images"), resolve(new Intent(ACTION_SEND).setType("image/png")));
    assertEquals(List.of(), resolve(new Intent(ACTION_SEND).setType("text/plain")));
    assertEquals(List.of(), resolve(new Intent(ACTION_SEND)));
  }

  @Test
  public void anEmptyIntentReachesNothing() {
    manifest.activity("Viewer", filter(ACTION_VIEW));
    assertEquals(List.of(), resolve(new Intent()));
  }

  @Test
  public void aPackageNarrowsTheSearch() {
    manifest.activity("Viewer", filter(ACTION_VIEW));
    assertEquals(List.of("Viewer"), resolve(new Intent(ACTION_VIEW).setPackage(PACKAGE)));
    assertEquals(List.of(), resolve(new Intent(ACTION_VIEW).setPackage("com.other")));
  }

  @Test
  public void aSelectorIsResolvedInPlaceOfItsIntent() {
    manifest.activity("Viewer", filter(ACTION_VIEW));
    manifest.activity("Sender", filter(ACTION_SEND));
    Intent intent = new Intent(ACTION_SEND);
    intent.setSelector(new Intent(ACTION_VIEW));
    assertEquals(List.of("Viewer"), resolve(intent));
  }

  @Test
  public void higherPrioritiesComeFirstAndEachComponentOnce() {
    IntentFilter low = filter(ACTION_VIEW);
    low.setPriority(-1);
    manifest.activity("Low", low);
    manifest.activity("Usual", filter(ACTION_VIEW), filter(ACTION_VIEW, CATEGORY_DEFAULT));
    assertEquals(List.of("Usual", "Low"), resolve(new Intent(ACTION_VIEW)));
  }

  @Test
  public void aDisabledComponentIsFoundOnlyWhenAskedFor() {
    manifest.activity("Off", filter(ACTION_VIEW)).enabled = false;
    Intent view = new Intent(ACTION_VIEW);
    assertEquals(List.of(), resolve(view));
    assertEquals(List.of("Off"), resolve(manifest.components(), view, MATCH_DISABLED_COMPONENTS));
  }

  @Test
  public void anEnabledSettingOverridesTheManifest() {
    manifest.activity("Off", filter(ACTION_VIEW)).enabled = false;
    manifest.activity("On", filter(ACTION_VIEW));
    Components components = manifest.components();
    components.setEnabledSetting(component("Off"), PackageManager.COMPONENT_ENABLED_STATE_ENABLED);
    components.setEnabledSetting(component("On"), PackageManager.COMPONENT_ENABLED_STATE_DISABLED);
    assertEquals(List.of("Off"), resolve(components, new Intent(ACTION_VIEW), 0));
  }

  @Test
  public void fromTarget34AnImplicitIntentNeedsAnExportedComponent() {
    assertTrue(manifest.components().needsExport(new Intent(ACTION_VIEW)));
    assertFalse(manifest.components().needsExport(new Intent(ACTION_VIEW).setPackage(PACKAGE)));
    assertFalse(new TestManifest(33).components().needsExport(new Intent(ACTION_VIEW)));
  }
}

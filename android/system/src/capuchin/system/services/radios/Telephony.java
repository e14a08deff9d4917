package capuchin.system.services.radios;

import android.Manifest;
import android.app.PendingIntent;
import android.content.Context;
import android.os.Build;
import android.os.IDeviceIdentifiersPolicyService;
import android.os.PersistableBundle;
import android.telephony.CarrierConfigManager;
import android.telephony.CellIdentity;
import android.telephony.CellIdentityGsm;
import android.telephony.ICellInfoCallback;
import android.telephony.ServiceState;
import android.telephony.SmsManager;
import android.telephony.TelephonyManager;
import android.util.Log;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Refusal;
import capuchin.system.binder.ServiceRegistry;
import capuchin.system.components.CoreServices;
import capuchin.system.process.AppIdentity;
import capuchin.system.services.Callbacks;
import com.android.internal.telephony.ICarrierConfigLoader;
import com.android.internal.telephony.IPhoneSubInfo;
import com.android.internal.telephony.ISms;
import com.android.internal.telephony.ITelephony;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The services of a GSM phone that has no SIM card. */
public final class Telephony {
  private final CoreServices core;
  private final Callbacks callbacks;

  public Telephony(CoreServices core, Callbacks callbacks) {
    this.core = core;
    this.callbacks = callbacks;
  }

  public void addTo(ServiceRegistry registry) {
    registry.add(Context.TELEPHONY_SERVICE, Modem::new);
    registry.add("iphonesubinfo", Subscriber::new);
    registry.add(Context.CARRIER_CONFIG_SERVICE, Carrier::new);
    registry.add(Context.DEVICE_IDENTIFIERS_SERVICE, Serial::new);
    registry.add("isms", Messages::new);
  }

  /**
   * Since Android 10 no app gets one: an old app with the permission gets null, others are refused.
   */
  private String identifier(String operation) {
    if (core.components().app().targetSdk() >= Build.VERSION_CODES.Q
        || !core.permissions().holds(Manifest.permission.READ_PHONE_STATE)) {
      throw Refusal.of(
          new SecurityException(
              operation
                  + ": The uid "
                  + AppIdentity.UID
                  + " does not meet the requirements to access device identifiers."));
    }
    return null;
  }

  /** The radio. */
  public final class Modem extends ITelephony.Default {
    @ByName(until = 36)
    public int getActivePhoneTypeForSlot() {
      return TelephonyManager.PHONE_TYPE_GSM;
    }

    @Override
    public int getSimStateForSlotIndex(int slot) {
      return TelephonyManager.SIM_STATE_ABSENT;
    }

    @Override
    public String getNetworkCountryIsoForPhone(int phone) {
      return "";
    }

    @Override
    public CellIdentity getCellLocation(String caller, String feature) {
      return new CellIdentityGsm();
    }

    @Override
    public String getDeviceIdWithFeature(String caller, String feature) {
      return identifier("getDeviceId");
    }

    @Override
    public String getImeiForSlot(int slot, String caller, String feature) {
      return identifier("getImeiForSlot");
    }

    @Override
    public String getPrimaryImei(String caller, String feature) {
      return identifier("getPrimaryImei");
    }

    @ByName(until = 36)
    public String getMeidForSlot() {
      return identifier("getMeidForSlot");
    }

    @Override
    public ServiceState getServiceStateForSlot(
        int slot, boolean noFine, boolean noCoarse, String caller, String feature) {
      ServiceState state = new ServiceState();
      state.setStateOutOfService();
      return state;
    }

    @Override
    public void requestCellInfoUpdate(
        int subscription, ICellInfoCallback result, String caller, String feature) {
      callbacks.post(() -> result.onCellInfo(new ArrayList<>()));
    }

    /** Those that the GSM standard gives a phone without a card. */
    @Override
    public boolean isEmergencyNumber(String number, boolean exact) {
      return number != null && number.matches("112|911|000|08|110|999|118|119");
    }
  }

  /** The card's owner. */
  public final class Subscriber extends IPhoneSubInfo.Default {
    @Override
    public String getDeviceIdForPhone(int phone, String caller, String feature) {
      return identifier("getDeviceId");
    }

    @Override
    public String getSubscriberIdForSubscriber(int subscription, String caller, String feature) {
      return identifier("getSubscriberId");
    }

    @Override
    public String getIccSerialNumberForSubscriber(int subscription, String caller, String feature) {
      return identifier("getIccSerialNumber");
    }

    @Override
    public String getNaiForSubscriber(int subscription, String caller, String feature) {
      return identifier("getNai");
    }
  }

  /** The phone's serial number is guarded like the radio's. */
  public final class Serial extends IDeviceIdentifiersPolicyService.Default {
    @Override
    public String getSerialForPackage(String caller, String feature) {
      return Objects.requireNonNullElse(identifier("getSerial"), Build.UNKNOWN);
    }
  }

  /** Without a carrier, Android's defaults hold. */
  public static final class Carrier extends ICarrierConfigLoader.Default {
    @Override
    public PersistableBundle getConfigForSubIdWithFeature(
        int subscription, String caller, String feature) {
      return CarrierConfigManager.getDefaultConfig();
    }

    @Override
    public PersistableBundle getConfigSubsetForSubIdWithFeature(
        int subscription, String caller, String feature, String[] keys) {
      PersistableBundle config = CarrierConfigManager.getDefaultConfig();
      config.keySet().retainAll(Arrays.asList(keys));
      return config;
    }
  }

  /** Every text message fails for want of service. */
  public final class Messages extends ISms.Default {
    @Override
    public void sendTextForSubscriber(
        int subscription,
        String caller,
        String tag,
        String to,
        String centre,
        String text,
        PendingIntent sent,
        PendingIntent delivered,
        boolean keeps,
        long id) {
      fail(Collections.singletonList(sent));
    }

    @Override
    public void sendMultipartTextForSubscriber(
        int subscription,
        String caller,
        String tag,
        String to,
        String centre,
        List<String> parts,
        List<PendingIntent> sent,
        List<PendingIntent> delivered,
        boolean keeps,
        long id) {
      fail(sent == null ? List.of() : sent);
    }

    private void fail(List<PendingIntent> listeners) {
      core.permissions().enforce("Sending SMS message", Manifest.permission.SEND_SMS);
      listeners.stream()
          .filter(Objects::nonNull)
          .forEach(sent -> callbacks.post(() -> report(sent)));
    }

    private static void report(PendingIntent sent) {
      try {
        sent.send(SmsManager.RESULT_ERROR_NO_SERVICE);
      } catch (PendingIntent.CanceledException e) {
        Log.w("SmsController", "the app no longer waits for the result", e);
      }
    }
  }
}

package capuchin.system.services.shell;

import android.content.ComponentName;
import android.os.RemoteException;
import android.view.autofill.IAutoFillManager;
import android.view.autofill.IAutoFillManagerClient;
import com.android.internal.os.IResultReceiver;

/**
 * The autofill manager, with no autofill service chosen. Its client waits for each of these
 * answers.
 */
public final class AutofillService extends IAutoFillManager.Default {
  @Override
  public void addClient(
      IAutoFillManagerClient client,
      ComponentName name,
      int user,
      IResultReceiver result,
      boolean credentials)
      throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void isServiceSupported(int user, IResultReceiver result) throws RemoteException {
    result.send(1, null);
  }

  @Override
  public void isServiceEnabled(int user, String name, IResultReceiver result)
      throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void isFieldClassificationEnabled(IResultReceiver result) throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getFillEventHistory(IResultReceiver result) throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getUserData(IResultReceiver result) throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getUserDataId(IResultReceiver result) throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getAutofillServiceComponentName(IResultReceiver result) throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getAvailableFieldClassificationAlgorithms(IResultReceiver result)
      throws RemoteException {
    result.send(0, null);
  }

  @Override
  public void getDefaultFieldClassificationAlgorithm(IResultReceiver result)
      throws RemoteException {
    result.send(0, null);
  }
}

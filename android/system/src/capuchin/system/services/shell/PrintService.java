package capuchin.system.services.shell;

import android.app.ActivityThread;
import android.app.PendingIntent;
import android.content.Intent;
import android.os.Bundle;
import android.print.IPrintDocumentAdapter;
import android.print.IPrintManager;
import android.print.PrintAttributes;
import android.print.PrintJobId;
import android.print.PrintJobInfo;
import android.print.PrintManager;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The print dialog is another app's screen. There is no printer, so no job ever starts. */
public final class PrintService extends IPrintManager.Default {
  private final Map<PrintJobId, PrintJobInfo> jobs = new LinkedHashMap<>();

  @Override
  public Bundle print(
      String name,
      IPrintDocumentAdapter adapter,
      PrintAttributes attributes,
      String caller,
      int app,
      int user) {
    Limits.record(LimitKind.PRINT_LAYOUT);
    PrintJobInfo job = new PrintJobInfo();
    job.setId(new PrintJobId());
    job.setLabel(name);
    job.setAttributes(attributes);
    job.setState(PrintJobInfo.STATE_CREATED);
    jobs.put(job.getId(), job);
    PendingIntent dialog =
        PendingIntent.getActivity(
            ActivityThread.currentApplication(),
            0,
            new Intent(PrintManager.ACTION_PRINT_DIALOG),
            PendingIntent.FLAG_IMMUTABLE);
    Bundle answer = new Bundle();
    answer.putParcelable(PrintManager.EXTRA_PRINT_JOB, new PrintJobInfo(job));
    answer.putParcelable(PrintManager.EXTRA_PRINT_DIALOG_INTENT, dialog.getIntentSender());
    return answer;
  }

  @Override
  public PrintJobInfo getPrintJobInfo(PrintJobId id, int app, int user) {
    return new PrintJobInfo(jobs.get(id));
  }

  @Override
  public List<PrintJobInfo> getPrintJobInfos(int app, int user) {
    return jobs.values().stream().map(PrintJobInfo::new).toList();
  }

  @Override
  public void cancelPrintJob(PrintJobId id, int app, int user) {
    jobs.get(id).setState(PrintJobInfo.STATE_CANCELED);
  }
}

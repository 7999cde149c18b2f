import java.io.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

/** Dates in universal time. */
public class HeavyDates {
    /** Newer JVMs put a narrow space before AM and PM. */
    static void show(Object... values) {
        System.out.println(Arrays.toString(values).replace('\u202f', ' '));
    }

    static Object copy(Object original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] arguments) throws Exception {
        Date date = new Date(1_234_567_890_123L);
        show(date, new Date(-20_000_000_000_000L), new SimpleDateFormat().format(date), new Date().getTime() > 0);
        for (int style = DateFormat.FULL; style <= DateFormat.SHORT; style++) {
            show(DateFormat.getDateInstance(style).format(date), DateFormat.getTimeInstance(style).format(date));
        }
        SimpleDateFormat format = new SimpleDateFormat("G yyyy-MM-dd EEE MMMM HH:mm:ss.SSS w z Z");
        show(format.format(date), format.parse(format.format(date)).getTime());
        format.setTimeZone(TimeZone.getTimeZone("GMT+5:30"));
        show(format.format(date), MessageFormat.format("{0,date} {0}", date));

        Calendar calendar = Calendar.getInstance();
        calendar.setTime(date);
        calendar.add(Calendar.MONTH, 13);
        show(calendar.getTime(), calendar.get(Calendar.WEEK_OF_YEAR));
        show(calendar.before(new GregorianCalendar(2020, 1, 29)));
        show(calendar.getDisplayName(Calendar.DAY_OF_WEEK, Calendar.LONG, Locale.US), TimeZone.getDefault().getID());
        show(((Calendar) copy(calendar)).getTime(), ((DateFormat) copy(format)).format(date), copy(Locale.UK));
        show(((DecimalFormat) copy(new DecimalFormat("0.0"))).getCurrency(), java.net.URL.class);

        ZonedDateTime time = date.toInstant().atZone(ZoneId.systemDefault());
        show(time, time.plusDays(400).toLocalDate(), Duration.between(time, time.plusMinutes(90)));
        show(time.format(DateTimeFormatter.ofPattern("EEEE d MMM yyyy, hh:mm a z")));
        show(time.get(IsoFields.QUARTER_OF_YEAR));
        show(time.format(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM)), LocalDate.parse("2024-02-29"));
        show(Instant.now().isAfter(Instant.EPOCH), LocalDateTime.now().getYear() > 1969, Instant.ofEpochSecond(9));
    }
}

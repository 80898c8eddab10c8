package io.manto.benchmarks.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** A bar for each workload: Manto's rate over Cassandra's, with a line at 1. */
final class RatioChart {
    private static final Color BAR = new Color(0x2A7F8E);

    private RatioChart() {}

    static void write(String title, Map<String, Double> ratios, Path file) throws IOException {
        DefaultCategoryDataset bars = new DefaultCategoryDataset();
        ratios.forEach((workload, ratio) -> bars.addValue(ratio, "ratio", workload));
        JFreeChart chart = ChartFactory.createBarChart(
                title, "", "Manto's rate over Cassandra's", bars, PlotOrientation.HORIZONTAL, false, false, false);
        CategoryPlot plot = chart.getCategoryPlot();
        plot.setBackgroundPaint(Color.WHITE);
        plot.setOutlineVisible(false);
        plot.getRangeAxis().setUpperMargin(0.1);
        plot.addRangeMarker(new ValueMarker(1, Color.DARK_GRAY, new BasicStroke(1)));
        BarRenderer renderer = (BarRenderer) plot.getRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setSeriesPaint(0, BAR);
        renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator(
                "{2}x", new DecimalFormat("0.0", DecimalFormatSymbols.getInstance(Locale.ROOT))));
        renderer.setDefaultItemLabelsVisible(true);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 860, 130 + 28 * ratios.size());
    }
}
